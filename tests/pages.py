"""Uses the pages in Chromium by mouse and keyboard, and compiles the LaTeX. It is run as peers.py is."""

import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

import chess
from peers import CORPUS, TWIC, run
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys

HOSTILE = "<img src=x onerror=document.title=1>"
STUDY = f"""[White "{HOSTILE}"]
[Black "Иванова, Ана"]

1. e4 $14 {{Überraschung 棋 ♞ \\input x 100% [#] [%cal Gg1f3]}} (1. d4 $142 d5 (1... Nf6) 2. c4 $44) 1... e5 2. Qh5 Nc6 3. Qxf7+ 1-0
"""


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        options = webdriver.ChromeOptions()
        options.binary_location = shutil.which("chromium")
        for flag in ["--headless", "--disable-gpu", "--disable-background-networking"] + ["--no-sandbox"] * (os.geteuid() == 0):
            options.add_argument(flag)
        cls.browser = cls.enterClassContext(webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver"))))

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.study = self.folder / "study.pgn"
        self.study.write_text(STUDY)

    def open(self, *command, width=1200):
        run("arbiter", *command, "-o", self.folder / "page.html")
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get((self.folder / "page.html").as_uri())
        self.assertEqual(self.browser.execute_script("return [document.images.length, document.documentElement.scrollWidth <= innerWidth]"), [0, True])

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def click(self, text):
        self.browser.find_element("xpath", f"//*[self::span or self::button][text()='{text}' or @aria-label='{text}']").click()

    def assert_board(self, moves):
        board = chess.Board()
        for move in moves.split():
            board.push_san(move)
        drawn = self.browser.execute_script("return [...document.querySelectorAll('#men use')].map(man => ['href', 'x', 'y'].map(name => man.getAttribute(name)))")
        shown = {chess.square(int(x) // 100, 7 - int(y) // 100): name[2] if name[1] == "w" else name[2].lower() for name, x, y in drawn}
        self.assertEqual(shown, {square: piece.symbol() for square, piece in board.piece_map().items()})

    def test_the_tree_follows_mouse_and_keys_and_a_name_stays_text(self):
        book = self.folder / f"{HOSTILE}.bin"
        run("arbiter", "tree", TWIC, "-o", book)
        for source, width in [(TWIC, 1200), (TWIC, 360), (book, 360)]:
            self.open("tree", source, "--depth", "4", width=width)
            self.click("1. d4")
            self.assert_board("d4")
            self.press(Keys.DOWN, Keys.RIGHT)
            self.assert_board("d4 d5")
            self.press(Keys.LEFT, Keys.UP, Keys.ENTER)
            self.assert_board("d4 Nf6")
            self.click("To the start")
            self.assert_board("")
        self.assertIn(HOSTILE, self.browser.find_element("tag name", "h1").text)

    def test_the_board_follows_the_reader_through_moves_and_variations(self):
        for width in [1200, 360]:
            self.open("publish", self.study, "--to-language", "en", width=width)
            self.assertIn(HOSTILE, self.browser.find_element("tag name", "h2").text)
            for keys, moves in [(Keys.RIGHT * 2, "e4 e5"), (Keys.LEFT + Keys.DOWN + Keys.RIGHT, "d4 d5"), (Keys.DOWN, "d4 Nf6"), (Keys.LEFT * 2, "")]:
                self.press(keys)
                self.assert_board(moves)
            self.click("3. Qxf7+")
            self.assert_board("e4 e5 Qh5 Nc6 Qxf7")
            self.assertEqual(self.browser.switch_to.active_element.text, "3. Qxf7+")

    def test_without_scripts_it_is_an_article(self):
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setScriptExecutionDisabled", {"value": False})
        self.open("publish", self.study)
        self.assertFalse(self.browser.find_element("class name", "live").is_displayed())
        self.assertTrue(self.browser.find_element("tag name", "figure").is_displayed())
        self.assertIn("Überraschung", self.browser.find_element("tag name", "main").text)

    def test_the_latex_compiles(self):
        for inputs in [[self.study], [self.study, CORPUS / "annotated/polgar.pgn", "--limit", "6", "--every", "10"]]:
            run("arbiter", "publish", *inputs, "-o", self.folder / "a.tex")
            for _ in range(2):
                done = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"], cwd=self.folder, capture_output=True)
                self.assertEqual(done.returncode, 0, done.stdout[-2000:])
            self.assertIn("\\input x 100%", " ".join(run("pdftotext", self.folder / "a.pdf", "-").decode().split()))


if __name__ == "__main__":
    unittest.main()
