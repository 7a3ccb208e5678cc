package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.openqa.selenium.Keys;
import org.tidewatch.core.DataSet;

class ShellPageTest extends ServerFixture {
    @Test
    void showsRealDataOnlyWithTheLinkAndNeverUnderTheSyntheticLabel() {
        STORE.dataSets().create(new DataSet("real", "An archive", DataSet.Kind.REPLAY), PLAN);
        try (var browser = Browser.openOrSkip()) {
            browser.visit(address("/?dataset=real").toString());
            browser.sees("#notice", "This page needs its link");

            browser.visit(SERVER.link("real"));
            browser.sees("h1", "An archive");
            assertThat(browser.address()).doesNotContain(TOKEN);
            assertThat(browser.find("#synthetic").isDisplayed()).isFalse();

            browser.click("#dataset [value='demo']");
            browser.sees("h1", "A stream");
            browser.sees("#synthetic", "Synthetic data");
            browser.back();
            browser.sees("h1", "An archive");

            browser.visit(address("/?page=nothing&dataset=real").toString());
            browser.sees("#notice", "There is no page “nothing”");
            browser.press("Check the model");
            browser.sees("#navigation", "Validate", "Try a text");
            assertThat(browser.find("#navigation").getText()).doesNotContain("Overview");
            browser.press("Monitor");
            browser.sees("h1", "An archive");

            String light = browser.find("body").getCssValue("background-color");
            browser.find("#theme").sendKeys(Keys.ENTER);
            browser.visit(browser.address());
            browser.sees("h1", "An archive");
            assertThat(browser.find("body").getCssValue("background-color")).isNotEqualTo(light);
            browser.keys(Keys.TAB, Keys.ENTER);
            assertThat(browser.focused().getTagName()).isEqualTo("main");
        }
    }
}
