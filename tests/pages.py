"""Uses the pages in Chromium by mouse and keyboard, and compiles the LaTeX. It is run as peers.py is."""

import base64
import os
import re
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
WIDTHS = [390, 1280]
OPENINGS = ["e4 e5", "d4 d5", "c4 c5", "b3 b6"]
LONG_NOTE = "{" + "A long note. " * 150 + "}"
COLLECTION = "".join(f'[White "Game {number}"]\n\n1. {moves} {LONG_NOTE} 2. Nf3 {{[#]}} *\n\n' for number, moves in enumerate(OPENINGS))


def swiss(players=110, rounds=11):
    """Each round pairs other players, and White wins."""
    for round in range(rounds):
        for white in range(players // 2):
            black = players // 2 + (white + round) % (players // 2)
            yield f'[Round "{round + 1}"]\n[White "Player with a long name {white}"]\n[Black "Opponent {black}"]\n\n1. e4 1-0\n\n'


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

    def open(self, *command, width=1200, fragment="", status=0):
        done = subprocess.run(["arbiter", *command, "-o", self.folder / "page.html"], capture_output=True)
        self.assertEqual(done.returncode, status, done.stderr)
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {"width": width, "height": 700, "deviceScaleFactor": 1, "mobile": False})
        self.browser.get("about:blank")
        self.browser.get((self.folder / "page.html").as_uri() + fragment)
        self.assertEqual(self.browser.execute_script("return [document.images.length, document.documentElement.scrollWidth <= innerWidth]"), [0, True])

    def file(self, text):
        path = self.folder / "games.pgn"
        path.write_text(text)
        return path

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def script(self, source, *arguments):
        """Runs a script, and waits until the page has been drawn again."""
        value = self.browser.execute_script(source, *arguments)
        self.browser.execute_async_script("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))")
        return value

    def is_in_view(self, element):
        """Whether both ends of an element are in the window, and nothing lies over them."""
        return self.script("""
            const [element] = arguments, box = element.getBoundingClientRect(), y = (box.top + box.bottom) / 2;
            return [box.left + 2, box.right - 2].every(x => element.contains(document.elementFromPoint(x, y)))""", element)

    def press(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def click(self, text):
        self.labelled(text).click()

    def labelled(self, text):
        return self.browser.find_element("xpath", f"//*[self::span or self::button][text()='{text}' or @aria-label='{text}']")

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

    def test_the_keys_and_buttons_act_on_the_game_in_view(self):
        def follow_link(number):
            self.script("scrollTo(0, 0)")
            self.script("arguments[0].click()", self.find(f"nav a[href='#game-{number}']"))

        for width in WIDTHS:
            self.open("publish", self.file(COLLECTION), width=width, fragment="#game-3")
            steps = [
                (lambda: None, "c4"),
                (lambda: follow_link(2), "d4"),
                (lambda: follow_link(2), "d4"),
                (lambda: self.script("arguments[0].scrollIntoView()", self.find("#game-4")), "b3"),
                (self.browser.refresh, "b3"),
                (lambda: (self.script("location.hash = '#game-1'"), self.browser.back()), "b3"),
            ]
            for number, (step, move) in enumerate(steps):
                with self.subTest(width=width, step=number):
                    step()
                    self.script("")
                    self.press(Keys.HOME)
                    self.click("Forward")
                    self.assert_board(move)

    def test_the_current_move_stays_in_view_and_differs_from_a_hovered_one(self):
        for width in WIDTHS:
            self.open("publish", self.file(COLLECTION), width=width, fragment="#game-2")
            for key in [Keys.RIGHT] * 3 + [Keys.LEFT] * 2:
                self.press(key)
                self.assertTrue(self.is_in_view(self.find("[aria-current]")))
            hovered = self.labelled("d5")
            ActionChains(self.browser).move_to_element(hovered).perform()
            self.assertNotEqual(*(move.value_of_css_property("background-color") for move in [hovered, self.find("[aria-current]")]))
            is_phone = width < 500
            self.assertEqual(self.find("#keys").is_displayed(), not is_phone)
            self.assertEqual(self.find("figure").is_displayed(), not is_phone)
            self.assertTrue(not is_phone or min(hovered.size.values()) >= 32)

    def test_errors_are_marked_and_a_study_is_seen_from_its_side(self):
        games = '[Orientation "black"]\n\n1. e4 e5 2. Ke3 *\n\n[FEN "8/8 w"]\n\n1. e4 *\n'
        for width in WIDTHS:
            self.open("publish", self.file(games), "--to-language", "en", width=width, status=1)
            self.assertEqual(self.find("#ground").get_dom_attribute("href"), "#ground-black")
            self.assertEqual(self.find("mark").text, "2. Ke3")
            self.assertIn("e3", self.find("#game-1 .error").text)
            self.script("arguments[0].scrollIntoView()", self.find("#game-2"))
            self.assertIn("rank", self.find("#game-2 .error").text)
            self.assertEqual(self.browser.find_elements("css selector", "#men use"), [])

    def test_a_large_cross_table_keeps_its_headings_names_and_points_in_view(self):
        games = self.file("".join(swiss()))
        for width in WIDTHS:
            for command in [["standings", games, "--crosstable"], ["publish", games, "--round", "11", "--standings"]]:
                self.open(*command, width=width)
                table = self.browser.find_elements("css selector", ".table > div")[-1]
                for sideways in [0, 150, 9999]:
                    self.script("arguments[0].scrollIntoView(); arguments[0].scrollTo(arguments[1], 9999)", table, sideways)
                    for cell in ["thead .name", "thead .points", "tbody tr:last-child .name", "tbody tr:last-child .points"]:
                        self.assertTrue(self.is_in_view(table.find_element("css selector", cell)), (width, sideways, cell))
                result = table.find_element("css selector", "tbody a")
                self.script("arguments[0].click()", result)
                self.assertEqual(self.find(":target .name").text, result.get_attribute("title"))
                self.assertTrue(result.get_attribute("textContent").startswith(self.find(":target td").text))
                self.assertTrue(self.is_in_view(self.find(":target .name")))

    def test_the_tree_keeps_its_line_counts_its_games_and_says_where_it_ends(self):
        games = self.file("1. e4 e5 2. Nf3 1-0\n\n1. e4 c5 0-1\n\n1. d4 d5 1-0\n")
        for width in WIDTHS:
            self.open("tree", games, "--depth", "2", width=width)
            self.assertEqual(self.find("#total td").text, "3")
            ActionChains(self.browser).double_click(self.labelled("1. e4")).perform()
            self.browser.refresh()
            self.assert_board("e4")
            self.assertEqual([self.find("#total td").text, self.find("#end").text], ["2", ""])
            self.click("1... e5")
            self.assertIn("depth of 2", self.find("#end").text)
            self.browser.back()
            self.assert_board("e4")

    def test_a_report_prints_all_its_rows_in_colour(self):
        self.open("stats", self.file("".join(swiss())), "--by", "player", "--top", "60")
        pdf = self.folder / "report.pdf"
        pdf.write_bytes(base64.b64decode(self.browser.print_page()))
        names = re.findall(r"long\s+name\s+\d+|Opponent\s+\d+", run("pdftotext", pdf, "-").decode())
        self.assertGreaterEqual(len(set(names)), 60)
        self.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setEmulatedMedia", {"media": ""})
        self.assertEqual(self.find("table").value_of_css_property("print-color-adjust"), "exact")

    def test_without_scripts_it_is_an_article(self):
        self.browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
        self.addCleanup(self.browser.execute_cdp_cmd, "Emulation.setScriptExecutionDisabled", {"value": False})
        self.open("publish", self.study)
        self.assertFalse(self.browser.find_element("class name", "live").is_displayed())
        self.assertTrue(self.browser.find_element("tag name", "figure").is_displayed())
        self.assertIn("Überraschung", self.browser.find_element("tag name", "main").text)

    def test_the_latex_compiles(self):
        for inputs in [[self.study], [self.study, self.file("".join(swiss(60))), "--standings", "--game", "1"], [self.study, CORPUS / "annotated/polgar.pgn", "--limit", "6", "--every", "10"]]:
            run("arbiter", "publish", *inputs, "-o", self.folder / "a.tex")
            for _ in range(2):
                done = subprocess.run(["pdflatex", "-halt-on-error", "-interaction=nonstopmode", "a.tex"], cwd=self.folder, capture_output=True)
                self.assertEqual(done.returncode, 0, done.stdout[-2000:])
            self.assertIn("\\input x 100%", " ".join(run("pdftotext", self.folder / "a.pdf", "-").decode().split()))


if __name__ == "__main__":
    unittest.main()
