package org.tidewatch.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.logging.Level;
import java.util.stream.Stream;
import org.awaitility.core.ThrowingRunnable;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.By;
import org.openqa.selenium.Cookie;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.interactions.PointerInput;
import org.openqa.selenium.interactions.Sequence;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** The headless Chromium on the PATH. All tests share one, and each leaves it blank. */
final class Browser implements AutoCloseable {
    private static final int DESKTOP = 1400;
    private static final int PHONE = 375;
    private static final String AXE = "/axe.min.js";

    private static @Nullable Browser shared;

    private final ChromeDriver driver;

    private Browser(ChromeDriver driver) {
        this.driver = driver;
    }

    static synchronized Browser openOrSkip() {
        if (shared == null) {
            shared = new Browser(start());
            Runtime.getRuntime().addShutdownHook(new Thread(shared.driver::quit));
        }
        shared.emulate(DESKTOP, false);
        return shared;
    }

    /** Naming both programs keeps Selenium Manager from running or downloading. */
    private static ChromeDriver start() {
        Optional<File> chromium = onPath("chromium", "chromium-browser", "google-chrome");
        Optional<File> chromedriver = onPath("chromedriver");
        assumeTrue(
                chromium.isPresent() && chromedriver.isPresent(),
                "Skipping the browser test: it needs chromium and chromedriver on the PATH");

        var options = new ChromeOptions()
                .setBinary(chromium.get())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--window-size=1400,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, Level.WARNING.getName()));
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(chromedriver.get())
                .build();
        return new ChromeDriver(service, options);
    }

    void visit(String link) {
        driver.get(link);
    }

    String address() {
        return driver.getCurrentUrl();
    }

    void back() {
        driver.navigate().back();
    }

    WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    List<WebElement> findAll(String selector) {
        return driver.findElements(By.cssSelector(selector));
    }

    /** Waits until the element visibly holds each text, and the page has caught up with its address. */
    void sees(String selector, String... texts) {
        eventually(() -> {
            assertThat(find("main").getDomAttribute("aria-busy")).isEqualTo("false");
            assertThat(find(selector).getText()).contains(texts);
        });
    }

    void click(String selector) {
        eventually(() -> {
            WebElement target = find(selector);
            // The driver picks an option without the mouse.
            if (target.getTagName().equals("option")) {
                target.click();
            } else {
                hit(target);
            }
        });
    }

    /**
     * Clicks the button, link or option bar's label with this text; in the open dialog, if there is one. A page of
     * another section is reached through that section.
     */
    void press(String text) {
        eventually(() -> {
            if (!openSectionOf(text)) {
                hit(labelled("self::button or self::a or self::label or self::summary", text));
            }
        });
    }

    /**
     * The driver aims first and clicks later, and an update of the page can move the element in between. Such a click
     * does nothing and fails here, so that it can be tried again.
     */
    private void hit(WebElement target) {
        run("""
                const target = arguments[0];
                window.missed = true;
                window.judgeClick = (event) => {
                    window.missed = !target.contains(event.target);
                    if (window.missed) {
                        event.preventDefault();
                        event.stopPropagation();
                    }
                };
                addEventListener("click", window.judgeClick, { capture: true, once: true });
                """, target);
        boolean missed;
        try {
            target.click();
        } finally {
            missed = endClick();
        }
        assertThat(missed).as("the click missed its element").isFalse();
    }

    /** Returns whether it missed. One that has left the page did not. */
    private boolean endClick() {
        try {
            return Boolean.TRUE.equals(
                    run("removeEventListener('click', window.judgeClick ?? null, true); return window.missed"));
        } catch (WebDriverException leaving) {
            return false;
        }
    }

    /** Returns whether that has opened the page itself, as it does a section's first. */
    private boolean openSectionOf(String page) {
        var sections = driver.findElements(
                By.xpath("//*[@id='navigation']/div[@hidden][a[normalize-space()=%s]]/a[1]".formatted(quoted(page))));
        if (sections.isEmpty()) {
            return false;
        }
        boolean first = page.equals(sections.get(0).getDomProperty("textContent"));
        find("#sections [href='%s']".formatted(sections.get(0).getDomAttribute("href")))
                .click();
        return first;
    }

    /** Replaces the text of the field with this label. */
    void type(String label, String text) {
        eventually(() -> {
            WebElement field = field(label);
            field.clear();
            field.sendKeys(text);
        });
    }

    /** Picks an option, by its text, from the menu with this label. */
    void choose(String label, String option) {
        eventually(() -> field(label)
                .findElement(By.xpath(".//option[normalize-space()=" + quoted(option) + "]"))
                .click());
    }

    WebElement field(String label) {
        return driver.findElement(By.id(labelled("self::label", label).getDomAttribute("for")));
    }

    /** Sends keys to whatever has the focus. */
    void keys(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
    }

    /** Stops the page's {@code performance.now()}, and moves it on by some milliseconds. */
    void passTime(int millis) {
        run("const now = performance.now() + arguments[0]; performance.now = () => now", millis);
    }

    /** Lets the page's next write reach the server, and then fails it as a broken connection would. */
    void loseNextAnswer() {
        run("""
                const real = window.fetch;
                window.fetch = async (address, request) => {
                    const response = await real(address, request);
                    if (request?.headers?.["Idempotency-Key"]) {
                        window.fetch = real;
                        throw new TypeError("Failed to fetch");
                    }
                    return response;
                };
                """);
    }

    WebElement focused() {
        return driver.switchTo().activeElement();
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** Drags across an element, between two distances from its middle. */
    void drag(String selector, int from, int to) {
        WebElement area = find(selector);
        new Actions(driver)
                .moveToElement(area, from, 0)
                .clickAndHold()
                .moveByOffset((to - from) / 2, 0)
                .moveByOffset((to - from) / 2, 0)
                .release()
                .perform();
    }

    /** The same with a finger. */
    void swipe(String selector, int from, int to) {
        var finger = new PointerInput(PointerInput.Kind.TOUCH, "finger");
        var middle = PointerInput.Origin.fromElement(find(selector));
        int button = PointerInput.MouseButton.LEFT.asArg();
        driver.perform(List.of(new Sequence(finger, 0)
                .addAction(finger.createPointerMove(Duration.ZERO, middle, from, 0))
                .addAction(finger.createPointerDown(button))
                .addAction(finger.createPointerMove(Duration.ZERO, middle, (from + to) / 2, 0))
                .addAction(finger.createPointerMove(Duration.ZERO, middle, to, 0))
                .addAction(finger.createPointerUp(button))));
    }

    /** Presses a button, and returns the file that the browser then saves in the folder. */
    Path download(String button, Path folder, String extension) throws IOException {
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
        press(button);
        eventually(() -> assertThat(folder).isDirectoryContaining("glob:**." + extension));
        try (var files = Files.newDirectoryStream(folder, "*." + extension)) {
            return files.iterator().next();
        }
    }

    /** The page as an A4 PDF. */
    byte[] print() {
        Map<String, Object> printed =
                driver.executeCdpCommand("Page.printToPDF", Map.of("paperWidth", 8.27, "paperHeight", 11.69));
        return Base64.getDecoder().decode(String.valueOf(printed.get("data")));
    }

    /** How many pixels of the first chart are in a colour of the style sheet. */
    long pixels(String colour) {
        return (Long) run("""
                const { colour } = await import("/js/charts/pen.js");
                const rgb = colour(arguments[0]).match(/\\d+/g);
                const canvas = document.querySelector(".chart canvas");
                const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
                copy.drawImage(canvas, 0, 0);
                const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
                return data.filter((alpha, i) =>
                    i % 4 === 3 && alpha > 128 && rgb.every((part, j) => Math.abs(data[i - 3 + j] - part) < 4)).length;
                """, colour);
    }

    /** Sets the width of the screen, in CSS pixels, and the system's colour scheme. */
    void emulate(int width, boolean dark) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 1000, "deviceScaleFactor", 1, "mobile", false));
        driver.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", dark ? "dark" : "light"))));
    }

    /** Fails on a serious or critical finding of axe, or if the page scrolls sideways. */
    void assertAccessible() {
        if (run("return window.axe?.version") == null) {
            run(axeSource());
        }
        assertThat((List<?>) run("""
                        const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
                        return violations
                            .filter(({ impact }) => impact === "serious" || impact === "critical")
                            .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
                        """)).as("axe's findings").isEmpty();
        assertThat(run("const page = document.documentElement; return page.scrollWidth - page.clientWidth"))
                .as("pixels of sideways scrolling")
                .isEqualTo(0L);
    }

    /** The check above on a phone in the dark, and then on a desktop in the light. */
    void assertAccessibleEverywhere() {
        emulate(PHONE, true);
        settle();
        assertAccessible();
        emulate(DESKTOP, false);
        settle();
        assertAccessible();
    }

    /** Leaves a picture of the page among the build's output, for a person to look at. */
    void photograph(String name) throws IOException {
        Files.write(Path.of("target", name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
    }

    /** The console's warnings and errors since the last call. A refused request is one. */
    List<String> consoleProblems() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .toList();
    }

    /** A page finds that its credential has ended when a request is refused, and the console logs that. */
    void forgiveRefusals() {
        driver.get("about:blank");
        assertThat(consoleProblems())
                .allMatch(problem -> problem.contains("status of 401") || problem.contains("status of 403"));
    }

    /** Drops the cookies that a browser drops when it closes. */
    void restart() {
        driver.manage().getCookies().stream()
                .filter(cookie -> cookie.getExpiry() == null)
                .forEach(driver.manage()::deleteCookie);
        driver.navigate().refresh();
    }

    void acceptAnyCertificate() {
        driver.executeCdpCommand("Security.setIgnoreCertificateErrors", Map.of("ignore", true));
    }

    /** Those of the present site alone. */
    void deleteCookies() {
        driver.manage().deleteAllCookies();
    }

    void setCookie(String name, String value) {
        driver.manage().addCookie(new Cookie(name, value));
    }

    /** Leaves the browser as the next test expects it, and fails if the console holds a problem. */
    @Override
    public void close() {
        List<String> problems = consoleProblems();
        run("if (location.host) { localStorage.clear(); }");
        driver.get("about:blank");
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        assertThat(problems).as("the browser's console").isEmpty();
    }

    static void eventually(ThrowingRunnable check) {
        await().atMost(Duration.ofSeconds(60))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(40))
                .pollInSameThread()
                .ignoreExceptions()
                .untilAsserted(check);
    }

    /** Waits for two frames, in which charts take up a new size or colour. */
    private void settle() {
        run("await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
    }

    private WebElement labelled(String kinds, String text) {
        String scope = findAll("dialog[open]").isEmpty() ? "" : "//dialog[@open]";
        return driver
                .findElements(By.xpath("%s//*[%s][normalize-space()=%s]".formatted(scope, kinds, quoted(text))))
                .stream()
                .filter(WebElement::isDisplayed)
                .findFirst()
                .orElseThrow(() -> new AssertionError("Nothing on the page says '" + text + "'"));
    }

    private static String quoted(String text) {
        return text.contains("\"") ? "'" + text + "'" : '"' + text + '"';
    }

    private static String axeSource() {
        try (var source = Browser.class.getResourceAsStream(AXE)) {
            return new String(source.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Optional<File> onPath(String... names) {
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> Stream.of(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst();
    }
}
