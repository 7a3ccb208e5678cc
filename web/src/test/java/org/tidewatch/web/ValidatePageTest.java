package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.tidewatch.sink.evidence.SamplePost;
import org.tidewatch.sink.evidence.StoredSample;

@Tag("slow")
class ValidatePageTest extends LabellingFixture {
    private static final String PAGE = "/?page=validate&dataset=" + ID + "&token=" + TOKEN;

    @Test
    void aCoderDrawsASampleAndLabelsItByKeyboard() throws Exception {
        keepPosts(PLAN, 100);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address(PAGE).toString());
            browser.sees("#page", "No samples yet");
            browser.press("Draw a sample");
            browser.choose("What to check", "Emotion");
            browser.type("Posts", "10");
            browser.photograph("validate-draw");
            browser.assertAccessible();
            browser.press("Draw");
            browser.sees("#page", "10 drawn from 100 scored posts", "are shown when you finish labelling");
            StoredSample sample = STORE.validation().of(ID).get(0);

            browser.press("Label posts");
            browser.sees(".entrance", "Content warning");
            assertThat(browser.find("main").getText()).doesNotContain(FRIGHTENED, CALM);
            browser.keys("Ana", Keys.ENTER);
            seesPost(browser, sample, 1);
            browser.keys(Keys.ENTER, "3", "2");
            browser.photograph("validate-label");
            browser.assertAccessibleEverywhere();
            browser.keys(Keys.ENTER);
            seesPost(browser, sample, 2);
            browser.keys("s");
            seesPost(browser, sample, 3);
            browser.keys("3", Keys.ENTER);
            seesPost(browser, sample, 4);
            browser.keys("b");
            browser.sees(".desk", "Saved as: Fear");
            browser.keys("s");
            seesPost(browser, sample, 4);
            browser.keys("b");
            browser.sees(".desk", "Saved as: Fear", "Keep and go on", "You have skipped 1 of 3", "over a fifth");
            browser.photograph("validate-skipped");
            browser.keys("0");
            seesPost(browser, sample, 4);

            delete(sample, 4);
            seesPost(browser, sample, 5);
            browser.keys(Keys.ESCAPE);
            browser.sees(".entrance", "Content warning");
            browser.visit(browser.address());
            browser.press("Show posts");
            seesPost(browser, sample, 5);
            browser.sees(".desk", "Ana: 2 labelled, 1 skipped, 6 left");
            assertThat(STORE.labels().postsOf(sample).subList(0, 3))
                    .map(SamplePost::labels)
                    .containsExactly(Map.of("Ana", Set.of(FEAR, "emotion.anger")), Map.of(), Map.of("Ana", Set.of()));
        }
    }

    @Test
    void twoCodersSeeTheirAgreementResolveTheirDifferencesAndDownloadTheLabels() throws Exception {
        keepPosts(PLAN, 1000);
        StoredSample sample = draw("'size':120");
        label(sample, "Ana", 120);
        label(sample, "Bo", 50, 7, 30);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address(PAGE).toString());
            browser.sees("tbody", "120 of 120", "Labelling");
            browser.photograph("validate-list");
            browser.press("Emotion");
            browser.sees("#page", "Agreement is shown when you finish");
            assertThat(browser.find("#page").getText()).doesNotContain("%", "flagged");
            browser.press("Finish labelling");
            browser.press("Finish");
            browser.sees(
                    "#page",
                    "Corrected",
                    "From 120 labelled posts",
                    "Krippendorff",
                    "48 of 50",
                    "flagged posts with a label");
            browser.photograph("validate-report");
            browser.assertAccessibleEverywhere();

            browser.press("Resolve disagreements");
            browser.press("Show posts");
            seesPost(browser, sample, 7);
            browser.sees(".pairs", "Ana", "Bo", "Fear", "None of these");
            browser.photograph("validate-resolve");
            browser.keys("1", Keys.ENTER);
            seesPost(browser, sample, 30);
            browser.keys("s");
            browser.press("See the results");
            browser.sees("#page", "Download labels", "48 of 50");

            List<String> csv = get(browser.find("a[href*='labels.csv']").getDomAttribute("href"))
                    .body()
                    .lines()
                    .toList();
            assertThat(csv.get(0)).startsWith("position,text,label,coder Ana,coder Bo,model_decision,stratum,weight,");
            assertThat(csv.get(7)).contains("),emotion.sadness,");
            assertThat(csv.get(30)).contains("),,");

            browser.press("Review resolutions");
            browser.press("Show posts");
            browser.sees(".desk", "Saved as: Sadness");
            STORE.labels().resolve(sample, 7, Set.of(FEAR), earlier -> {});
            browser.keys("0");
            browser.sees(".desk", "The resolution of this post is now: Fear.");
            assertThat(browser.consoleProblems()).singleElement().asString().contains("409");
            browser.press("Save anyway");
            seesPost(browser, sample, 30);
            assertThat(STORE.labels().postsOf(sample).get(6).resolved()).isEmpty();

            browser.press("Results");
            browser.press("Delete this sample");
            browser.press("Delete");
            browser.sees("#page", "No samples yet");
        }
    }

    @Test
    void aReturningCoderStaysOneAndAHastyAnswerLabelsNothing() throws Exception {
        keepPosts(PLAN, 100);
        StoredSample sample = draw("'size':10");
        label(sample, "Ana", 2);
        label(sample, "A. Silva", 1);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address(PAGE + "&sample=" + sample.id()).toString());
            browser.press("Merge two names…");
            browser.choose("Name to drop", "A. Silva (1 labelled)");
            browser.photograph("validate-merge");
            browser.press("Merge");
            Browser.eventually(() -> assertThat(browser.findAll("[aria-label='Coders'] tbody tr"))
                    .hasSize(1));

            browser.press("Label posts");
            browser.type("Your name", "Ana Silva");
            browser.passTime(0);
            browser.keys(Keys.ENTER);
            browser.press("Ana (2 labelled)");
            browser.photograph("validate-who");
            browser.press("Go on");
            seesPost(browser, sample, 3);

            browser.passTime(5_000);
            browser.click("[aria-keyshortcuts='0']");
            seesPost(browser, sample, 4);
            browser.passTime(900);
            browser.click("[aria-keyshortcuts='0']");
            browser.sees(".desk", "nothing was saved", "Ana: 3 labelled");

            browser.keys("0");
            seesPost(browser, sample, 5);
            browser.keys("0");
            browser.sees(".desk", "nothing was saved", "Ana: 4 labelled");
        }
    }

    @Test
    void skipsAreAnnouncedBeforeFinishingAndWhatTheModelMissedAfter() throws Exception {
        keep(IntStream.range(0, 60)
                .mapToObj(i -> post(PLAN, "post-" + i, startOf("2021-01-04"), i < 25 ? FRIGHTENED : CALM, false))
                .toList());
        StoredSample sample = draw("'size':60");
        label(sample, "Ana", 40);
        IntStream.rangeClosed(41, 60).forEach(position -> STORE.labels().give(sample, position, "Ana", null));
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address(PAGE + "&sample=" + sample.id()).toString());
            browser.press("Finish labelling");
            browser.sees("dialog", "Too many posts are skipped");
            browser.photograph("validate-skips");

            label(sample, "Ana", 60);
            browser.press("Finish");
            browser.sees("dialog", "someone may still be working on it");
            assertThat(browser.consoleProblems()).singleElement().asString().contains("409");
            browser.press("Finish anyway");
            browser.sees("#page", "Coders found this in 25 of 60 labelled posts, and the model found none");
            assertThat(browser.find("#page").getText()).doesNotContain("Too few labels", "Too many posts");
            browser.photograph("validate-missed");
        }
    }

    private static void seesPost(Browser browser, StoredSample sample, int position) {
        browser.sees("blockquote", STORE.labels().textOf(sample, position).orElseThrow());
    }
}
