"""A headless Chromium, with its driver, both from the PATH."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from selenium import webdriver

from harness.processes import require

OPTIONS = (
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-dev-shm-usage",
    "--window-size=1400,1000",
)
# Resolves with the page's age in seconds, once nothing on it is busy and a frame has been drawn.
SETTLED = """
const [selector, done] = arguments;
const look = () => document.querySelector(selector) && !document.querySelector("[aria-busy=true]")
  ? requestAnimationFrame(() => done(performance.now() / 1000))
  : setTimeout(look, 5);
look();
"""


class Browser:
    def __init__(self, driver: webdriver.Chrome) -> None:
        self.driver = driver

    def load(self, link: str, selector: str) -> float:
        """Seconds from asking for the page until it is complete, with such an element."""
        self.driver.get("about:blank")
        self.driver.get(link)
        return self.settled(selector)

    def type(self, field: str, text: str, selector: str, submit: bool = False) -> float:
        """Seconds from pasting the text until the page has answered with such an element."""
        paste = """
        const field = document.querySelector(arguments[0]);
        field.value = arguments[1];
        field.dispatchEvent(new Event("input"));
        if (arguments[2]) field.form.requestSubmit();
        return performance.now() / 1000;
        """
        start: float = self.driver.execute_script(paste, field, text, submit)
        return self.settled(selector) - start

    def settled(self, selector: str) -> float:
        return float(self.driver.execute_async_script(SETTLED, selector))


@contextmanager
def chromium() -> Iterator[Browser]:
    # Naming both programs keeps Selenium Manager from running or downloading.
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    require(program and driver, "The dashboard is timed with chromium and chromedriver.")
    options = webdriver.ChromeOptions()
    options.binary_location = str(program)
    for option in (*OPTIONS, *(["--no-sandbox"] if os.geteuid() == 0 else [])):
        options.add_argument(option)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as running:
        yield Browser(running)
