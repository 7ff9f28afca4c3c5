"""One invented conference, as each system exports it.

Mia wrote paper 1 and is in conflict with it; Ravi has declared one with paper 2; paper 3 is withdrawn.
"""

import json

MOSS, TIDE = "Counting Moss with Drones", "A Tide Table in RDF"
_SS = "urn:schemas-microsoft-com:office:spreadsheet"


def _spreadsheet(*rows):
    cells = ("".join(f'<Cell><Data ss:Type="String">{cell}</Data></Cell>' for cell in row) for row in rows)
    table = "".join(f"<Row>{row}</Row>" for row in cells)
    sheet = f'<Worksheet ss:Name="Main"><Table>{table}</Table></Worksheet>'
    return f'<?xml version="1.0"?>\n<Workbook xmlns="{_SS}" xmlns:ss="{_SS}">{sheet}</Workbook>'


def _note(name, title, author, account, **more):
    content = {"title": title, "abstract": "We try it.", "authors": [author], "authorids": [account], **more}
    return {"id": name, "content": {key: {"value": value} for key, value in content.items()}}


SYSTEMS = {
    "hotcrp": {
        "x-data.json": json.dumps(
            [
                {
                    "pid": 1,
                    "title": MOSS,
                    "abstract": "We try it.",
                    "authors": [{"email": "MIA@fir.example"}],
                },
                {
                    "pid": 2,
                    "title": TIDE,
                    "abstract": "We try it.",
                    "pc_conflicts": {"ravi@yew.example": True},
                },
                {"pid": 3, "title": "Gone", "status": "withdrawn"},
            ]
        ),
        "x-pcinfo.csv": "given_name,family_name,email,affiliation,roles,collaborators,topic: Drones\n"
        "Mia,Öst,mia@fir.example,Fir University,pc,,2\nRavi,Rao,ravi@yew.example,Yew Lab,chair pc,None,-1\n",
        "x-allprefs.csv": "paper,title,first,last,email,conflict,preference\n"
        f"2,{TIDE},Mia,Öst,mia@fir.example,,15\n3,Gone,Mia,Öst,mia@fir.example,,5\n",
    },
    "easychair": {
        "submission.csv": "#,title,authors,keywords,reviews sent,abstract,deleted?\n"
        f'1,{MOSS},M. Oest and Al Fry,"moss\ndrones",no,"We try\nit.",no\n2,{TIDE},Jo Kay,,no,We try it.,no\n'
        "3,Gone,Al Fry,,no,No.,yes\n",
        "author.csv": "submission #,first name,last name,email,affiliation,person #\n"
        "1,M.,Oest,m@gmail.com,,51\n",
        "committee.csv": "#,person #,first name,last name,email,affiliation,role\n"
        "7,51,Mia,Öst,mia@fir.example,Fir University,PC member\n"
        "8,52,Ravi,Rao,ravi@yew.example,Yew Lab,PC member\n",
        "reviewer.csv": '108,"Ravi Rao",ravi@yew.example,pc\n107,"Mia Öst",mia@fir.example,pc\n',
        "bid.csv": "107,2,yes\n",
        "conflict.csv": "108,2\n",
    },
    "openreview": {
        "notes.json": json.dumps(
            {
                "notes": [
                    _note("1", MOSS, "Mia Öst", "~Mia_Öst1"),
                    _note("2", TIDE, "Jo Kay", "jo@elm.example"),
                    _note("3", "Gone", "Jo Kay", "jo@elm.example", venueid="X/Withdrawn_Submission"),
                ]
            }
        ),
        "reviewers.txt": "~Mia_Öst1\n~Ravi_Rao2\n",
        "constraints.csv": "2,~Ravi_Rao2,-1\n",
        "bids.csv": "2,~Mia_Öst1,Very High\n",
        "quotas.csv": "~Mia_Öst1,4\n",
    },
    "cmt": {
        "Papers.xls": _spreadsheet(
            ["Main"],
            [],
            [
                "Paper ID",
                "Paper Title",
                "Abstract",
                "Authors",
                "Author Emails",
                "Primary Subject Area",
                "Domains",
                "Status",
            ],
            [
                1,
                MOSS,
                "We try it.",
                "Mia Öst (Fir University)*; Al Fry (Ash, Inc.)",
                "mia@fir.example*; al@ash.example",
            ],
            [
                2,
                TIDE,
                "We try it.",
                "Jo Kay (Elm College)",
                "jo@elm.example*",
                "Data",
                "elm.example;yew.example",
            ],
            [3, "Gone", "No.", "", "", "", "", "Withdrawn"],
        ),
        "People.txt": "# First Name\tLast Name\tE-mail\tOrganization\tDomain Conflicts\n"
        "Mia\tÖst\tmia@fir.example\tFir University\tfir.example\nRavi\tRao\travi@yew.example\tYew Lab\t\n",
        "bids.csv": "Paper ID,Reviewer Email,Bid\n2,mia@fir.example,Eager\n",
    },
}


def written(folder, files):
    folder.mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder
