import pandas as pd

from graphchorus.io.tables import inert


def test_formulas_get_an_apostrophe_and_other_text_and_numbers_stay():
    formulas, harmless = ["=1+1", "+cmd", "-2+3", "@x", "\t=1"], ["-5", "a=b", "007", "", "<b>"]
    table = inert(pd.DataFrame({"id": formulas + harmless, "score": -1.5}))
    assert table["id"].tolist() == [f"'{cell}" for cell in formulas] + harmless
    assert set(table["score"]) == {-1.5}
