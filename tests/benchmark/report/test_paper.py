import socket

import pandas as pd
import pytest

from benchmark.report.assembly.from_paper import from_paper
from benchmark.report.document import Chart, Source, Table
from benchmark.report.sources import published
from tests.reports import OPTIONS, artefacts, only, published_in, verdict


@pytest.fixture(scope="module")
def paper():
    return from_paper(OPTIONS)


def test_the_command_writes_every_kind_of_artefact_with_no_network(bench, monkeypatch):
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("it used the network"))
    assert bench.call("report", "source=paper", f"results_dir={bench.results}") == 0, bench.err
    folder = bench.results / "report"
    tests = pd.read_csv(folder / "tests.csv").set_index(["models", "regime"])
    assert tests.loc[("top", "hdlss"), "friedman_statistic"] == pytest.approx(8.520, abs=5e-4)
    assert "χ² = 8.52" in bench.out
    for regime in "hdlss", "hdhss", "mixed", "ldhss", "ldlss":
        for kind in "table", "top6":
            assert {path.suffix for path in folder.glob(f"published_{regime}_*/{kind}_accuracy.*")} == {
                ".csv",
                ".md",
                ".tex",
            }
        for kind in "cd", "cd_top6", "p_values", "p_values_top6":
            assert {path.suffix for path in folder.glob(f"published_{regime}_*/{kind}_accuracy.*")} == {
                ".csv",
                ".pdf",
                ".png",
            }
    for path in folder.rglob("*.csv"):
        assert set(pd.read_csv(path)["source"]) <= {"published", "recomputed"}, path.name


def test_nothing_passes_for_measured(paper):
    everything = artefacts(paper, kind=Table | Chart)
    assert {each.source for each in everything} == {Source.PUBLISHED, Source.RECOMPUTED, Source.RANKED_FROM_PUBLISHED}
    assert all(each.heading.startswith("Published") for each in everything)


def test_the_top_six_of_hdlss(paper):
    table = published_in(paper, "hdlss", "top6")
    ranks = {"dynatab": 2.125, "lasso": 3.0625, "protogate": 3.5, "mlp": 3.5625, "tabularnn": 4.1875}
    assert table.numbers["avg. rank"].to_dict() == ranks | {"lightgbm": 4.5625}
    assert table.text.at["dynatab", "colon"] == "85.71 ± 8.91"
    assert any("biases the tests" in note for note in table.notes)
    assert any("differs from tabularnn (p = 0.0391)" in note for note in table.notes)


def test_every_printed_cell_is_in_a_full_table(paper):
    for regime, cells in published.read("accuracy").groupby("regime"):
        text = published_in(paper, regime, "table").text
        for cell in cells.itertuples():
            expected = "–" if pd.isna(cell.mean) else f"{cell.mean:.2f} ± {cell.std:.2f}"
            assert text.at[cell.model, cell.dataset] == expected


def test_the_papers_tie_rule_gives_its_ranks_in_two_tables(paper):
    ranks = only(paper, "audit_ranks").numbers
    assert ranks.groupby("table")["agrees"].sum().to_dict() == {"E.1": 44, "F.1": 1, "G.1": 1, "H.1": 44, "I.1": 1}
    mixed = ranks.set_index(["table", "model"]).loc["G.1", "dynatab"]
    assert (mixed["printed"], mixed["recomputed"]) == (6.0, 1.875)
    assert "44 of 44 in E.1" in verdict(paper)


@pytest.mark.parametrize(
    ("regime", "chi2", "agrees", "cd", "lenient_cd"),
    [
        ("hdlss", 8.520, True, 2.666, 2.421),
        ("hdhss", 9.354, False, 3.078, 2.796),
        ("mixed", 20.143, False, 2.666, 2.421),
    ],
)
def test_printed_tests_stand_beside_recomputed_ones(paper, regime, chi2, agrees, cd, lenient_cd):
    rows = only(paper, "audit_tests").numbers
    rows = rows[(rows["regime"] == regime) & (rows["cells"] == "full table")].set_index("quantity")
    assert rows.at["friedman_statistic", "recomputed"] == pytest.approx(chi2, abs=5e-4)
    assert rows.at["friedman_statistic", "agrees"] == agrees
    assert rows.at["critical_difference", "recomputed"] == pytest.approx(cd, abs=5e-4)
    assert not rows.at["critical_difference", "agrees"]
    assert rows.at["critical_difference", "remark"] == f"at α = 0.10: {lenient_cd}"


def test_the_other_checks(paper):
    assert set(only(paper, "audit_table_1").numbers["model"]) == {"llspin"}
    below = only(paper, "audit_largest_class").numbers.groupby("table")[["below", "cells"]].sum()
    assert list(below.loc["E.1"]) == [96, 352]
    ends = only(paper, "top_and_bottom").numbers.set_index("comparison").loc["hdlss classification"]
    assert [ends["top"], ends["bottom"]] == pytest.approx([0.837, 0.467], abs=5e-4)  # as the paper's text has them
    foe = only(paper, "audit_foe").numbers.set_index("dataset")["recomputed_FOE"]
    assert list(foe[["allaml", "tox_171", "arcene"]]) == pytest.approx([12907, 1722.4, 3490.9], rel=1e-4)
    assert "9 of the 10 values given for Fig. 4 follow from the tables, and 10 if a dash" in verdict(paper)


@pytest.mark.parametrize(
    "sentence",
    [
        "Table G.1 prints an average rank of 6.00 for DynaTab, and by the paper's own rule for ties its cells give "
        "1.88. The ranks tested here can differ from that, as they share ties and leave out models with a dash.",
        "prints 7.9 as Friedman's χ², and the full table gives 9.354 (Table 1 gives 7.9",
        "prints 7.6 as Friedman's χ², and the full table gives 20.14",
    ],
)
def test_a_discrepancy_is_a_sentence(paper, sentence):
    assert sentence in verdict(paper)


def test_the_audit_follows_the_cells(monkeypatch):
    read = published.read

    def altered(name):
        table = read(name)
        if name == "accuracy":
            table.loc[(table["model"] == "dynatab") & (table["dataset"] == "colon"), "mean"] = 1.0
        return table

    monkeypatch.setattr(published, "read", altered)
    found = verdict(from_paper(OPTIONS))
    assert "44 of 44 in H.1" in found and "44 of 44 in E.1" not in found and "97 of 352 in E.1" in found


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("metric=auc", '"accuracy"'),
        ("control=laso", '"lasso"'),
        ("top=1", "top must be"),
        ("alpha=5", "alpha must"),
        ("scores=a.csv", "either"),
        ("detail=colon", "only for a report on a store"),
        ("collection=paper", "only for a report on the leaderboard"),
        ("higher_is_better=false", "only for a report on scores=FILE"),
    ],
)
def test_mistakes(bench, word, expected):
    assert bench.call("report", "source=paper", f"results_dir={bench.results}", word) == 1
    assert expected in bench.err and not bench.results.exists()
