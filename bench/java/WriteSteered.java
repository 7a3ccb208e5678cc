import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.tidewatch.core.Json;
import org.tidewatch.research.ProgressListener;
import org.tidewatch.research.steering.Aim;
import org.tidewatch.research.steering.Fitting;
import org.tidewatch.research.steering.Subject;
import org.tidewatch.scorer.ModelAccess;
import org.tidewatch.scorer.ScorerSettings;
import org.tidewatch.scorer.Scorers;
import org.tidewatch.scorer.steering.Guidance;
import org.tidewatch.scorer.steering.LanguageModel;
import org.tidewatch.scorer.steering.Prompt;

/**
 * Steers with the default settings, and neither drops nor ranks. Prints the texts, the settings and the time that the
 * writing took. Arguments: toward|away-from SIGNAL PROMPTS SAMPLES THREADS
 */
public final class WriteSteered {
    public static void main(String[] arguments) throws Exception {
        var aim = new Aim(new Subject.Signal(arguments[1], null), arguments[0].equals("toward"), 1);
        List<String> openings = Files.readAllLines(Path.of(arguments[2]));
        int samples = Integer.parseInt(arguments[3]);
        var access = ModelAccess.ofProcess(System.err::println);
        try (var scorer = Scorers.open(ScorerSettings.defaults());
                var model = LanguageModel.open(LanguageModel.DEFAULT, true, Integer.parseInt(arguments[4]), access)) {
            var fitting = new Fitting(model, scorer, access.findings(), ProgressListener.NONE);
            var guidance = Guidance.of(List.of(fitting.modelOf(aim).attribute()));
            var prompts = new ArrayList<Prompt>();
            for (int i = 0; i < openings.size() * samples; i++) {
                prompts.add(new Prompt(model.encode(openings.get(i / samples)), 30, i));
            }
            var process = ProcessHandle.current();
            var cpuBefore = process.info().totalCpuDuration().orElseThrow();
            long start = System.nanoTime();
            var written = model.write(prompts, guidance, done -> {});
            double seconds = (System.nanoTime() - start) / 1e9;
            var cpu = process.info().totalCpuDuration().orElseThrow().minus(cpuBefore);
            var texts = new ArrayList<Map<String, Object>>();
            for (int i = 0; i < written.size(); i++) {
                String prompt = openings.get(i / samples);
                var added = written.get(i);
                texts.add(Map.of(
                        "prompt", prompt,
                        "text", prompt + added.text(),
                        "tokens", added.tokens(),
                        "surprise", added.surprise()));
            }
            System.out.println(Json.text(Map.of(
                    "texts", texts, "guidance", guidance, "seconds", seconds, "cpu_seconds", cpu.toMillis() / 1e3)));
        }
    }
}
