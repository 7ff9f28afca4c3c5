import io

import openpyxl
import pytest

from semanno.errors import SemannoError
from semanno.vocabulary import Label

CLEAN = "label,parent,synonyms\nocean,,sea\ncoast,,\nmarée,ocean|coast,tide|ebb\n"


def test_labels_parents_and_synonyms(load, outline):
    sheet = load(CLEAN, name="my sea")
    assert outline(sheet) == {"coast": [], "marée": ["coast", "ocean"], "ocean": []}
    assert sheet.concept("ebb").iri == "https://w3id.org/semanno/vocabularies/my_sea/marée"


@pytest.mark.parametrize(
    "content",
    [
        "My terms\n\nPreferred Label;Broader;Synonym(s)\r\n"
        "ocean;;sea\r\n;;\r\ncoast;-;\r\nmarée;Ocean, Coast;tide, ebb",
        "Term\tParents\tAlt label 1\tAlt label 2\nmarée\tocean\ttide\tebb\nmarée\tcoast\nocean\t\tsea\n",
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
    ],
)
def test_as_users_type_and_save_it(load, content):
    assert load(content).concepts == load(CLEAN).concepts


def test_workbook(load):
    workbook, content = openpyxl.Workbook(), io.BytesIO()
    workbook.create_sheet("About").append(["Made in May"])
    for line in CLEAN.splitlines():
        workbook.active.append(line.split(","))
    workbook.save(content)
    sheet = load(content.getvalue())
    assert sheet.concepts == load(CLEAN).concepts
    assert "About" in sheet.notes[0]


@pytest.mark.parametrize(
    "header", ["label@en,label@zh", "English,Chinese", "label_en,Label (zh)", "英文名称,中文名称"]
)
def test_languages(load, header):
    assert load(f"{header}\nsea,海\n").concepts[0].preferred == (Label("sea", "en"), Label("海", "zh"))


@pytest.mark.parametrize(
    "rows",
    [
        "air,quality,ozone\nwater,quality,pH\nwater,quality,salt",
        "air\n,quality\n,,ozone\nwater,quality,pH\n,,salt",
    ],
)
def test_level_columns_keep_homonyms_apart(load, rows):
    sheet = load("Level 1,Level 2,Level 3\n" + rows)
    assert len(sheet.named("quality")) == 2
    below_water = [c.label for c, inside in zip(sheet.concepts, sheet.branch("water"), strict=True) if inside]
    assert below_water == ["water", "quality", "pH", "salt"]


def test_a_level_may_get_its_id_after_its_children(load, outline):
    sheet = load("id,level 1,level 2,label\n2,sea,tide,tide\n1,sea,,sea\n")
    assert (len(sheet), outline(sheet)) == (2, {"sea": [], "tide": ["sea"]})


def test_ids_and_replacements(load):
    sheet = load("id,label,parent,replaced by\n1,bank,,\n2,bank,3.0,\n3,river,,\n4,shore,,2\n")
    assert [c.broader for c in sheet.concepts] == [(), (sheet.concept("river").iri,), ()]
    assert sheet.successors(sheet.deprecated[0].iri) == [sheet.concepts[1].iri]


def test_annifs_subject_file(load):
    sheet = load("<http://example.org/1>\tsea ice\t42\n<http://example.org/2>\ttide\n")
    assert [(c.iri[-1], c.label) for c in sheet.concepts] == [("1", "sea ice"), ("2", "tide")]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("id,label,parent\n1,bank,\n2,bank,\n3,loan,bank\n", "line 4: Several concepts are called “bank”"),
        ("label,parent\nsea,\n,sea\n", "line 3: The row has no label"),
        ("label,synonyms\nsea,ocean,main\n", "line 2: It has more cells"),
        ("topic,term\nsea,tide\n", "line 1: “term” is a second column of labels"),
        ("id,label,parent\n1,sea,7\n", "line 2: No row has the id “7”"),
        ("label,parent\n", "no rows"),
        ("sea\ntide\n", "headed “label”"),
    ],
)
def test_ambiguous_sheets_are_refused(load, content, message):
    with pytest.raises(SemannoError, match=message):
        load(content)
