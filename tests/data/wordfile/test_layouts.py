import codecs
import unicodedata

import pytest

from data.wordfile import (
    pasted_file,
)
from engine.letters import Alphabet
from engine.lexicon import Lexicon
from tests.data.wordfile.files import (
    LIST,
    TABLE,
    WORDS,
    read,
    words,
)

LAYOUTS = {
    "list": LIST,
    "any case": "Planet\nCAFÉ\ngarden\nRiVeR",
    "empty rows": "\n\nplanet\n\ncafé\n  \ngarden\nriver\n\n",
    "padded": "  planet \ncafé\xa0\n\tgarden\nriver\t\n",
    "numbered": "1. planet\n2) café\n(3) garden\n10 river\n",
    "numbered with dashes": "1 - planet\n2 - café\n3 - garden\n4 - river\n",
    "numbered with tabs": "1.\tplanet\n2.\tcafé\n3.\tgarden\n4.\triver\n",
    "lettered": "a. planet\nb) café\n(c) garden\niv. river\n",
    "bulleted": "- planet\n* café\n• garden\n- [ ] river\n",
    "bulleted with tabs": "•\tplanet\n•\tcafé\n•\tgarden\n•\triver\n",
    "quoted": "\"planet\"\n'café'\n“garden”\n‘river’\n",
    "closing commas": "planet,\ncafé,\ngarden,\nriver.\n",
    "one line": "planet, café, garden, river",
    "one line of semicolons": '"planet";"café";"garden";"river"',
    "wrapped line": "planet, café, garden,\nriver\n",
    "heading": "Word\n" + LIST,
    "other heading": "Vocabulary\n" + LIST,
    "title": "Spelling list, week 3\n" + LIST,
    "title with a comma": "Nature, week 3\n" + LIST,
    "title with a colon": "Nature:\n" + LIST,
    "title with a subtitle": "Nature: week 3\n" + LIST,
    "title set apart": "Nature\n\n" + LIST,
    "title underlined": "Nature\n======\n" + LIST,
    "title over numbers": "Nature\n1. Planet\n2. Café\n3. Garden\n4. River\n",
    "title over a line": "Nature\nplanet, café, garden, river\n",
    "title and heading": 'Our words\n""\nword\n' + LIST,
    "comments": "# Nature\nplanet\ncafé\n#more\ngarden\nriver\n",
    "code fence": "```csv\n" + LIST + "```\n",
    "dashed definitions": "planet - big, round\ncafé – bistro\ngarden: yard\nriver (noun)\n",
    "numbered definitions": "1. planet: a world\n2. café: bistro\n3. garden: yard\n4. river: stream\n",
    "table": TABLE,
    "semicolons": "Word;Definition\nplanet;big, round\ncafé;small, warm\ngarden;a, b\nriver;c, d\n",
    "tabs": TABLE.replace(",", "\t"),
    "separator hint": "sep=,\n" + TABLE,
    "titled table": "Nature,\n,\n" + TABLE,
    "table under details": "Teacher,Lee\nClass,Blue\n\n" + TABLE,
    "two header rows": "Details,Values\n" + TABLE,
    "joined tables": TABLE + TABLE,
    "word column last": "definition,word\nworld,planet\nbistro,café\nyard,garden\nstream,river\n",
    "term column last": "kind,term\nworld,planet\nbistro,café\nyard,garden\nstream,river\n",
    "other headings": "English,French\nplanet,planète\ncafé,café\ngarden,jardin\nriver,rivière\n",
    "capitalised headings": "Place,Size\nplanet,huge\ncafé,small\ngarden,small\nriver,long\n",
    "headings over numbers": "rank,place\n1,planet\n2,café\n3,garden\n4,river\n",
    "no header": "planet,world\ncafé,bistro\ngarden,yard\nriver,stream\n",
    "no header, with a title": "Nature,\nplanet,a world\ncafé,bistro\ngarden,a yard\nriver,stream\n",
    "numbers first": "1,planet,world\n2,café,bistro\n3,garden,yard\n4,river,stream\n",
    "definitions first": "a world,planet\na bistro,café\na yard,garden\na stream,river\n",
    "missing definitions": "planet\ncafé,a bistro\ngarden,\nriver,a stream\n",
    "semicolons in definitions": "planet,big; round\ncafé,bar; bistro\ngarden,lot; yard\nriver,run; flow\n",
    "cell of two lines": 'word,note\nplanet,"big\nround"\ncafé,x\ngarden,"a ""yard"""\nriver,z\n',
    "spaced quotes": '"word" , "note"\n"planet" , "a, b"\n"café" , ""\n"garden" , ""\n"river" , ""\n',
    "total row": "word,uses\nplanet,1\ncafé,2\ngarden,3\nriver,4\nTotal,10\n",
    "markdown": "| Word | Note |\n|---|---|\n| planet | a |\n| café | b |\n| garden | c |\n| river | d |\n",
    "export": "word,list\ncafe,town\ngarden,town\nplanet,space\nriver,\nriver,space\n",
    "spaces": "planet café garden river",
    "lines of spaced words": "Nature words\nplanet café garden\nriver\n",
    "numbers along a line": "1. planet 2. café 3. garden 4. river",
    "numbered in two columns": "1,planet,3,garden\n2,café,4,river\n",
    "category first": "noun,planet\nnoun,café\nverb,garden\nverb,river\n",
    "category on its first row": "Space,planet\n,café\n,garden\n,river\n",
    "translations first": "планета,planet\nкофейня,café\nсадик,garden\nрека,river\n",
    "headed translations": "French,English\nplanète,planet\nbistrot,café\njardin,garden\nfleuve,river\n",
    "another script": "planet 行星\ncafé 咖啡馆\ngarden 花园\nriver 河\n",
    "python list": "['planet', 'café', 'garden', 'river']",
    "fenced json": '```json\n["planet", "café", "garden", "river"]\n```\n',
    "weeks through a spreadsheet": '"Week 1: planet","café"\n"Week 2: garden, river"\n',
    "anki through a spreadsheet": "#separator:tab,\n#deck column:1,\nMy,planet\nMy,café\nA,garden\nB,river",
    "counts": "planet 120\ngarden 80\nriver 7\ncafe 3\n",
    "parts of speech": "planet,noun,world\ncafé,noun,bistro\ngarden,verb,dig\nriver,noun,stream\n",
    "a few notes": "planet\ncafé (French)\ngarden\nriver\n",
    "lists in cells": 'Week,Words\n1,"planet, café"\n2,"garden, river"\n',
    "a row a week": "Week 1,planet,café\nWeek 2,garden,river\n",
    "weeks as headings": "Week 1\nplanet\ncafé\nWeek 2\ngarden\nriver\n",
    "days": "Monday: planet, café, garden\nTuesday: river, planet, garden\n",
    "topic": "Nature: planet, café, garden, river",
    "topics over numbers": "Space\n1. planet\n2. café\nOutside\n1. garden\n2. river\n",
    "other headings below": "Word,Note\nplanet,big\ncafé,warm\n\nNo,Word\n1,garden\n2,river\n",
    "list fenced in a chat": "Here they are:\n```\n" + LIST + "```\n",
    "json records": (
        '[{"id": 1, "word": "planet", "hint": "world"}, {"word": "café"}, '
        '{"word": "garden"}, {"word": "river"}]'
    ),
    "json lines": '{"word": "planet"}\n{"word": "café"}\n{"word": "garden"}\n{"word": "river"}\n',
    "json glossary": '{"planet": "world", "café": "a bistro", "garden": "a yard", "river": "a stream"}',
    "json topics": (
        '{"title": "Nature", "space": ["planet", "café"], "land": {"wet": ["river"], "dry": ["garden"]}}'
    ),
    "json weeks": (
        '{"weeks": [{"name": "Space", "words": ["planet", "café"]}, '
        '{"name": "Land", "words": ["garden", "river"]}]}'
    ),
    "json rows": '[["planet", "a world"], ["café", "a bistro"], ["garden", "a yard"], ["river", "a stream"]]',
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_gives_the_words_of_a_clean_file(layout):
    assert read(LAYOUTS[layout]).words == WORDS


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", [LIST, TABLE, "• planet\n• café\n“garden”\nriver\nx\n"])
def test_encodings_and_line_endings_change_nothing(text, encoding, ending):
    assert read(text.replace("\n", ending).encode(encoding)) == read(text)


def test_decomposed_accents_and_joined_files():
    assert read(unicodedata.normalize("NFD", LIST)).words == WORDS
    joined = "naïve\n".encode("utf-8-sig") + codecs.BOM_UTF8 + b"hen\n" + "café\n\x1a".encode()
    assert read(joined).words == ("cafe", "hen", "naive")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("cat\nword\ndog", "cat dog word"),
        ("word", "word"),
        ("noun,thing\nverb,action", "noun verb"),
        ("cat\nbig red bus\nsmall blue car", "cat"),
        ("cat, word, dog", "cat dog word"),
        ("cat,noun\nword,noun\nrun,verb", "cat run word"),
        ("word,list\nword,list one\nlist,list one", "list word"),
        ("word,list\nword,list\ncat,list", "cat word"),
        ("Cat\ndog\nhen", "cat dog hen"),
        ("cat\n\ndog\nhen", "cat dog hen"),
        ("Cat\n\nDog\nHen", "cat dog hen"),
        ("cat,1\ndog,2\ntotal,3", "cat dog total"),
        ("cat,a small pet", "cat"),
        ("CAT,A PET\ndog,a friend", "cat dog"),
        ("Cat, Dog, Hen\nFox\nOwl", "cat dog fox hen owl"),
        ("hippopotamus,big\nrhinoceros,grey\ncat,small", "cat hippopotamus rhinoceros"),
    ],
)
def test_words_are_not_mistaken_for_headings(text, wanted):
    assert words(text) == wanted


MARKDOWN = """# Nature

| Word | Meaning |
|---|---|
| lamp | light |
| river | a stream |

Then run this, please, before Friday.

```python
import random
pass
```

Outside

No | Word
--|--
1 | stone
"""


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "lamp, word, river\nstone, garden, cloud, apple\nbread, chair",
            "lamp word river stone garden cloud apple bread chair",
        ),
        ("lamp, word, river, number, stone", "lamp word river number stone"),
        ("word, number, river\nstone, garden, cloud, apple", "word number river stone garden cloud apple"),
        ("lamp,river,stone\ncloud,bread,chair", "lamp river stone cloud bread chair"),
        ("lamp,number,stone\ncloud,bread,chair", "lamp number stone cloud bread chair"),
        (
            "lamp, ice cream, river\nstone, hot dog, cloud, bread\nchair, fire truck, apple",
            "lamp river stone cloud bread chair apple",
        ),
        (
            "Week 1: because, friend, people\nWeek 2: thought, through, enough",
            "because friend people thought through enough",
        ),
        ("Week 1: lamp river stone\nWeek 2: cloud, bread", "lamp river stone cloud bread"),
        ("Week 1,Week 2\nlamp,river\nstone,cloud\nbread,chair", "lamp river stone cloud bread chair"),
        ("1. lamp\t3. river\n2. stone\t4. cloud", "lamp river stone cloud"),
        ("lamp river stone cloud bread", "lamp river stone cloud bread"),
        ("lamp   river   stone\ncloud  bread   chair", "lamp river stone cloud bread chair"),
        ("lamp [lamp] n. a light\nriver [riva] n. a stream", "lamp river"),
        ("#separator:tab\n#notetype column:1\nBasic\tlamp\ta light", "lamp"),
        (
            "#separator:Semicolon\n#html:true\n<b>lamp</b>&nbsp;;light\nriver[sound:r.mp3];stream",
            "lamp river",
        ),
        ("3\nlamp/SM\nriver/M\naloft", "lamp river aloft"),
        ('["lamp", "river"]', "lamp river"),
        ('[["lamp", "river"], [["stone"], "cloud"]]', "lamp river stone cloud"),
        (MARKDOWN, "lamp river stone"),
    ],
)
def test_lists_as_teachers_write_them(text, wanted):
    assert read(text).words == tuple(sorted(wanted.split()))


def test_pasted_text_reads_like_a_file():
    assert read(pasted_file("Café, river\ud800, lamp, zog")).words == ("cafe", "lamp", "river")


def test_another_language_brings_its_lexicon_and_letters():
    text = unicodedata.normalize("NFD", "English,Spanish\nyear,AÑO\nchild,niño\ntree,árbol")
    spanish = Lexicon(["año", "niño", "arbol"], alphabet=Alphabet("abcdefghijklmnñopqrstuvwxyz"))
    assert words(text, lexicon=spanish) == "arbol año niño"
    assert words(text) == "child tree year"
