"""The site in Chromium, opened from files."""

import json
import os
import shutil
import sys
import tempfile
import unittest
from importlib.util import find_spec
from pathlib import Path

from sites import ODD_NAME, build, generate

BROWSER = shutil.which("chromium")
DRIVER = shutil.which("chromedriver")
if BROWSER and DRIVER and find_spec("selenium"):
    from selenium.webdriver import Chrome, ChromeOptions, Keys
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.remote.webelement import WebElement
    from selenium.webdriver.support.select import Select
else:
    print("This test needs chromium, chromium-driver and python3-selenium.")
    sys.exit(1 if os.environ.get("FLOPSMITH_REQUIRE_BROWSER") else 77)

FLAGS = (
    "--headless=new",
    "--no-sandbox",  # It cannot start one as root, or in most containers.
    "--disable-gpu",
    "--disable-dev-shm-usage",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--remote-debugging-pipe",
    "--window-size=1300,900",
)


def start_browser() -> Chrome:
    options = ChromeOptions()
    options.binary_location = BROWSER
    for flag in FLAGS:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"performance": "ALL", "browser": "ALL"})
    return Chrome(service=Service(DRIVER), options=options)


class Browser(unittest.TestCase):
    @classmethod
    def setUpClass(cls) -> None:
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder)
        cls.site = folder / "site"
        generate(folder / "dataset", 12, ODD_NAME)
        build(folder / "dataset", cls.site).check_returncode()
        cls.browser = start_browser()
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.get("about:blank")
        cls.browser.get_log("performance")

    def setUp(self) -> None:
        self.browser.get((self.site / "index.html").as_uri())

    def tearDown(self) -> None:
        """No page asked for anything but our pages, and none was stopped from doing so."""
        events = [json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance")]
        requests = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
        urls = {request["request"]["url"] for request in requests} - {"data:,"}
        self.assertTrue(urls)
        self.assertLessEqual(urls, {page.as_uri() for page in self.site.rglob("*.html")})
        self.assertEqual(self.browser.get_log("browser"), [])

    def all(self, selector: str) -> list[WebElement]:
        return self.browser.find_elements("css selector", selector)

    def one(self, selector: str) -> WebElement:
        return self.browser.find_element("css selector", selector)

    def heading(self, text: str) -> WebElement:
        return self.browser.find_element("xpath", f"//thead//button[.='{text}']")

    def column(self, number: int) -> list[str]:
        return [cell.get_attribute("data-value") for cell in self.all(f"tbody td:nth-child({number})")]

    def names(self) -> list[str]:
        return [link.text for link in self.all("tbody tr:not([hidden]) a")]

    def test_figures_sort_as_numbers_with_gaps_last(self) -> None:
        self.assertEqual(self.column(2), sorted(self.column(2), key=float, reverse=True))
        for descending in (True, False):
            self.heading("double peak").click()
            values = self.column(4)
            self.assertEqual(values[7:], ["", ""])
            self.assertEqual(values[:7], sorted(values[:7], key=float, reverse=descending))

    def test_the_keyboard_sorts_and_follows_a_link(self) -> None:
        self.one("#runtime").send_keys(Keys.TAB, Keys.TAB, Keys.ENTER)
        self.assertEqual(self.one("[aria-sort=ascending]").text, "Device")
        self.assertEqual(self.names(), sorted(self.names(), key=str.lower))
        self.browser.find_element("partial link text", "A100").send_keys(Keys.ENTER)
        self.assertIn("A100", self.one("h1").text)

    def test_filters_combine(self) -> None:
        self.one("#words").send_keys("H100 nvidia")
        self.assertEqual(self.names(), ["NVIDIA H100 80GB HBM3"] * 2)
        Select(self.one("#runtime")).select_by_visible_text("CUDA")
        self.assertEqual(sum(row.is_displayed() for row in self.all("tbody tr")), 1)
        Select(self.one("#kind")).select_by_visible_text("CPU")
        self.assertEqual(self.names(), [])
        self.assertEqual(self.one("#shown").text, "Nothing matches")

    def test_a_device_has_plots_drivers_and_runs(self) -> None:
        self.browser.find_element("partial link text", "H100").click()
        titles = [title.text for title in self.all("figure h3")]
        for title in ("Peak of float by vector width", "GEMM by type and shape", "Spread of runs on CUDA"):
            self.assertIn(title, titles)
        self.assertEqual(self.one("figure .axis").text, "TFLOP/s")
        self.assertGreater(self.one(".bars .bar").size["width"], 100)
        self.assertGreater(self.one(".lines .line").rect["width"], 100)
        self.assertEqual(len(self.all("#driver-list tbody tr")), 4)
        self.assertEqual(len(self.all("#run-list tbody tr")), 6)
        self.one("a.home").click()
        self.assertEqual(len(self.names()), 9)

    def test_submitted_text_stays_text_and_a_wrong_case_has_no_bar(self) -> None:
        def assert_inert() -> None:
            self.assertIsNone(self.browser.execute_script("return window.ran"))
            self.assertEqual(len(self.all("script, img, [onfocus], [onerror]")), 1)

        self.assertIn(ODD_NAME, self.names())
        assert_inert()
        self.browser.find_element("partial link text", "onerror").click()
        assert_inert()
        self.assertEqual(self.one("h1").text, ODD_NAME)
        self.assertIn(ODD_NAME, self.browser.title)
        self.assertIn(ODD_NAME, self.one("#driver-list").text)
        wrong = self.one(".bars em").find_element("xpath", "..")
        self.assertIn("wrong", wrong.text)
        self.assertIn(ODD_NAME, wrong.get_attribute("title"))
        self.assertEqual(wrong.find_elements("css selector", ".bar"), [])

    def test_pages_fit_a_phone_and_follow_a_dark_theme(self) -> None:
        emulate = self.browser.execute_cdp_cmd
        light = self.one("body").value_of_css_property("background-color")
        self.addCleanup(emulate, "Emulation.clearDeviceMetricsOverride", {})
        self.addCleanup(emulate, "Emulation.setEmulatedMedia", {"features": []})
        phone = {"width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True}
        emulate("Emulation.setDeviceMetricsOverride", phone)
        emulate(
            "Emulation.setEmulatedMedia", {"features": [{"name": "prefers-color-scheme", "value": "dark"}]}
        )
        for page in self.site.rglob("*.html"):
            self.browser.get(page.as_uri())
            self.assertEqual(self.browser.execute_script("return document.documentElement.scrollWidth"), 360)
            self.assertNotEqual(self.one("body").value_of_css_property("background-color"), light)


if __name__ == "__main__":
    unittest.main()
