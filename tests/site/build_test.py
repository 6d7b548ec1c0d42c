"""The files that `bench dataset build` writes, and those that it leaves alone."""

import csv
import json
import shutil
import statistics
import tempfile
import unittest
from pathlib import Path

from sites import ODD_NAME, bench, build, generate


def contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


class Build(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.dataset = self.folder / "dataset"
        self.site = self.folder / "site"
        generate(self.dataset, 12)
        self.files = sorted(self.dataset.glob("runs/*/*.json"))

    def build(self, exit_code: int = 0) -> str:
        done = build(self.dataset, self.site)
        self.assertEqual(done.returncode, exit_code, done.stderr)
        return done.stderr

    def rows(self) -> list[dict[str, str]]:
        with (self.site / "results.csv").open(newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file))

    def index(self) -> str:
        return (self.site / "index.html").read_text(encoding="utf-8")

    def test_the_csv_has_every_row_in_the_order_of_the_files(self) -> None:
        self.build()
        expected = []
        for file in self.files:
            for row in csv.DictReader(bench("show", file, "--csv").stdout.splitlines()):
                expected.append(row | {"run": file.stem})
        rows = self.rows()
        self.assertEqual({row.pop("driver") for row in rows}, {"575.57.08", "580.178.04", "3.1"})
        self.assertTrue(all(row.pop("started").startswith(row["run"][:10]) for row in rows))
        self.assertEqual(rows, expected)

    def test_a_formula_stays_text_in_the_csv_and_out_of_file_names(self) -> None:
        generate(self.dataset, 12, ODD_NAME)
        self.build()
        self.assertIn(("'" + ODD_NAME,) * 2, {(row["device"], row["driver"]) for row in self.rows()})
        pages = [page.name for page in (self.site / "devices").iterdir()]
        self.assertEqual(len(pages), 5)
        for page in pages:
            self.assertRegex(page, r"^[a-z0-9-]+\.html$")

    def test_a_headline_is_the_median_of_the_best_of_each_run(self) -> None:
        self.build()
        best: dict[str, float] = {}
        for row in self.rows():
            if "H100" in row["device"] and (row["runtime"], row["suite"], row["type"]) == (
                "cuda",
                "peak",
                "float",
            ):
                best[row["run"]] = max(best.get(row["run"], 0), float(row["value"]))
        self.assertEqual(len(best), 3)
        self.assertIn(f'data-value="{statistics.median(best.values())}"', self.index())

    def test_the_same_dataset_gives_the_same_bytes(self) -> None:
        self.build()
        first = contents(self.site)
        self.build()
        self.assertEqual(contents(self.site), first)

    def test_what_the_check_refuses_is_named_and_left_out(self) -> None:
        impossible, broken, copied = self.files[:3]
        run = json.loads(impossible.read_text())
        impossible.write_text(json.dumps(run).replace('"value": ', '"value": 9', 1))
        broken.write_text("{")
        duplicate = copied.with_name("2030-01-01" + copied.name[10:])
        duplicate.write_text(copied.read_text().replace(copied.name[:10], "2030-01-01"))
        errors = self.build(exit_code=1)
        for file in (impossible, broken, duplicate):
            self.assertIn(file.name, errors)
        self.assertEqual({row["run"] for row in self.rows()}, {file.stem for file in self.files[2:]})
        self.assertIn("found problems: 3 files", self.index())

    def test_a_new_build_drops_stale_pages_and_keeps_other_files(self) -> None:
        self.build()
        (self.site / "CNAME").write_text("mine")
        shutil.rmtree(self.dataset / "runs")
        self.build()
        names = {str(path) for path in contents(self.site)}
        self.assertEqual(names, {".flopsmith-site", "CNAME", "index.html", "results.csv"})
        self.assertIn("no runs yet", self.index())
        self.assertEqual(self.rows(), [])

    def test_a_folder_with_other_content_is_refused(self) -> None:
        self.site.mkdir()
        (self.site / "index.html").write_text("mine")
        self.assertIn("neither an empty folder nor a site", self.build(exit_code=2))
        self.assertEqual(contents(self.site), {Path("index.html"): b"mine"})

    def test_bad_places_are_refused_and_nothing_is_written(self) -> None:
        before = contents(self.folder)
        for dataset, site in (
            (self.dataset, self.dataset / "site"),
            (self.dataset, self.dataset),
            (self.dataset, self.files[0] / "site"),
            (self.folder / "missing", self.site),
        ):
            self.assertEqual(build(dataset, site).returncode, 2, site)
        self.assertIn("-o FOLDER", bench("dataset", "build", self.dataset).stderr)
        self.assertEqual(contents(self.folder), before)


if __name__ == "__main__":
    unittest.main()
