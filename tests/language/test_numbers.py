"""Numbers as each language writes them. Every expected value is worked by hand."""

from fractions import Fraction as F

import pytest
from unicode_rbnf import RbnfEngine

from rulebook.dice.notation import read_roll
from rulebook.fix.style import restyle
from rulebook.formulas.types import DICE
from rulebook.language.catalogue import grouped
from rulebook.language.current import Language, use_language
from rulebook.language.number_words import NumberWords
from rulebook.language.spellout import spellers
from rulebook.values.kinds import Kind, Mixed, Number, Several
from rulebook.values.numbers import read_number, read_plain_number, show_fraction, show_percent
from rulebook.values.units import Units
from rulebook.verify.numbers import numbers_in

WHOLE, PART, CHANCE = Number(whole=True), Number(whole=False), Number(whole=False, chance=True)
MONEY = Units({"money": {"GM": F(10), "SM": F(1), "€": F(100), "ゴールド": F(1000)}}).measures["money"]
READINGS = {
    "en": {
        "1,000": 1000,
        "1.000": 1,
        "1,000.5": F(2001, 2),
        "2,5": F(5, 2),
        "1,000%": 10,
        "drei": None,
        "1.000,5": None,
    },
    "de": {
        **{"1.000": 1000, "1,000": 1, "2,5": F(5, 2), "1.234,5": F(2469, 2), "1 000": 1000, "1.000.000": 10**6},
        **{"50 %": F(1, 2), "50\xa0%": F(1, 2), "12,5\u202f%": F(1, 8), "fünfzig Prozent": F(1, 2), "minus drei": -3},
        **{"eine": 1, "Einen": 1, "zwölf": 12, "DREISSIG": 30, "hundertundeins": 101, "zwölfhundert": 1200},
        **{"zwei Millionen": 2 * 10**6, "ein Dutzend": 12, "dreimal": 3, "doppelt": 2, "1,5-fach": F(3, 2)},
        **{"die Hälfte": F(1, 2), "zwei Drittel": F(2, 3), "zweieinhalb": F(5, 2), "1 von 6": F(1, 6), "keine": 0},
        **{"2.5": F(5, 2), "0.125": F(1, 8), "33.333%": F(33333, 100000), "1,000,000": 10**6, "twenty-one": 21},
        **{"zwei drei": None, "2-3 Tausend": None, "hundert Dutzend": None, "1.00.0": None, "Würfel": None},
    },
    "de-CH": {"1’000": 1000, "1.000": 1, "dreissig": 30},
    "es": {"una": 1, "veintiún": 21, "once": 11, "doscientas tres": 203, "dos y medio": F(5, 2), "cientos": None},
    "fr": {"1\u202f000": 1000, "1,000": 1, "1.125": F(9, 8), "vingt et une": 21, "une chance sur six": F(1, 6)},
    "pt-BR": {"duas": 2, "1.500": 1500, "cento e vinte": 120, "dez por cento": F(1, 10), "um terço": F(1, 3)},
    "it": {"ventitré": 23, "centotto": 108, "duemila": 2000, "la metà": F(1, 2)},
    "ru": {
        "две": 2,
        "трёх": 3,
        "тремя": 3,
        "двое": 2,
        "Троих": 3,
        "тысяча": 1000,
        "двести пять": 205,
        "полтора": F(3, 2),
        "2 000,5": F(4001, 2),
    },
    "ja": {
        **{
            "三": 3,
            "二十一": 21,
            "三つ": 3,
            "１２": 12,
            "１，０００": 1000,
            "５０％": F(1, 2),
            "－２": -2,
            "1万2000": 12000,
        },
        **{"6分の1": F(1, 6), "三割": F(3, 10), "半分": F(1, 2), "1.5倍": F(3, 2), "三角": None},
    },
    "pl": {"dwie": 2, "pięcioma": 5, "2,5": F(5, 2)},
    "tr": {"%50": F(1, 2), "on iki": 12},
    "hi": {"1,00,000": 100_000, "तीन": 3},
    "ar": {"٢٫٥": F(5, 2), "ثلاثة": 3},
    "xx": {"1,000": 1000, "three": 3},
}


@pytest.mark.parametrize("language", READINGS)
def test_numbers_are_read_by_the_languages_rules(language):
    use_language(Language(language))
    assert {text: (number := read_number(text)) and number.value for text in READINGS[language]} == READINGS[language]


def test_the_rules_write_numbers_one_way_in_every_language():
    use_language(Language("de"))
    assert [read_plain_number(text).value for text in ("1.125", "1,000", "drei")] == [F(9, 8), 1000, 3]


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", ["12.5%", "100%", "−2.5", "1,234,567", "€2"]),
        ("de", ["12,5\xa0%", "100\xa0%", "−2,5", "1.234.567", "2 €"]),
        ("fr", ["12,5\xa0%", "100\xa0%", "−2,5", "1\u202f234\u202f567", "2 €"]),
        ("it", ["12,5%", "100%", "−2,5", "1.234.567", "2 €"]),
        ("tr", ["%12,5", "%100", "−2,5", "1.234.567", "€2"]),
        ("hi", ["12.5%", "100%", "−2.5", "12,34,567", "€2"]),
    ],
)
def test_numbers_are_written_by_the_languages_rules(language, shown):
    use_language(Language(language))
    assert [
        show_percent(F(1, 8)),
        show_percent(1),
        show_fraction(F(-5, 2)),
        grouped(1234567),
        MONEY.show(200),
    ] == shown


@pytest.mark.parametrize("language", RbnfEngine.get_supported_languages())
def test_every_language_of_cldr_reads_back_what_it_spells(language):
    tag = language.replace("_", "-")
    words, large = NumberWords(Language(tag)), tag in ("en", "de", "es", "fr", "pt", "it", "ru", "ja")
    numbers = [*range(0, 100, 7), 100, *[101, 118, 365, 999, 1000, 2021, 70_500, 3_000_004] * large]
    assert [(n, spell(n)) for spell in spellers(tag) for n in numbers if spell(n) and words.read(spell(n)) != n] == []


def test_english_is_spelt_as_cldr_spells_it():
    engine, [spell] = RbnfEngine.for_language("en"), spellers("en")
    for number in (*range(130), 999, 1001, 2345, 70_000):
        assert spell(number) == "".join(engine.iter_format_number(number, "spellout-cardinal-verbose"))


@pytest.mark.parametrize(
    ("language", "text", "found"),
    [
        ("es", "Ten cuidado: un orco y una rata, treinta y dos flechas, mil y pico.", ["treinta y dos", "mil"]),
        ("de", "Ein Elf wirft 2W6, trifft drei von elf und zahlt 1.000 oder 50 %.", ["drei", "elf", "1.000", "50 %"]),
        ("de", "Gib acht, Zweifel an zweihundertzehn Reitern.", ["zweihundertzehn"]),
        ("fr", "Au 3e tour, vingt et un gardes ont 1 000 écus, soit 5 pour cent.", ["vingt et un", "1 000", "5"]),
        ("it", "Se i nani sono sette, sei morto.", ["sette"]),
        ("ru", "Одна стрела, две кости и трёх врагов на 2-й ход.", ["две", "трёх"]),
        ("ja", "第3章で２Ｄ６を振り、出目は７。敵は三体、合計十二で十分だ。三角の一つ。", ["7", "三", "十二"]),
        ("ko", "이 주사위는 3을 낸다.", ["3"]),
        ("nl", "Een ridder met twaalf pijlen.", ["twaalf"]),
        ("en", "One of ten, often, or one hundred and five.", ["ten", "one hundred and five"]),
    ],
)
def test_numbers_are_found_in_prose(language, text, found):
    use_language(Language(language))
    assert [each[0] for each in numbers_in(text)] == found


@pytest.mark.parametrize(
    ("language", "kind", "text", "value"),
    [
        ("de", Several(PART, True), "1,5; 2,5", (F(3, 2), F(5, 2))),
        ("de", Several(PART, True), "1,5, 2 und 2,5", (F(3, 2), 2, F(5, 2))),
        ("de", Several(PART, True), "1.5,2.5", (F(3, 2), F(5, 2))),
        ("de", Several(WHOLE, True), "eine 6, eine 3 und eine 1", (6, 3, 1)),
        ("de", Several(WHOLE, True), "6,3", (6, 3)),
        ("de", Mixed((PART, Kind())), "1,5, Schwer", (F(3, 2), "Schwer")),
        ("ja", Several(WHOLE, True), "６、３と１", (6, 3, 1)),
        ("de", MONEY, "1.000 GM und 5 SM", 10_005),
        ("de", MONEY, "zwölf GM", 120),
        ("fr", MONEY, "1\u202f000,5 GM", 10_005),
        ("ja", MONEY, "三ゴールド５ＳＭ", 3005),
    ],
)
def test_lists_and_amounts(language, kind, text, value):
    use_language(Language(language))
    other = (*value[:-1], 9) if isinstance(value, tuple) else value + 1
    assert (kind.agrees(text, value), kind.agrees(kind.show(value), value), kind.agrees(text, other)) == (
        True,
        True,
        False,
    )


@pytest.mark.parametrize(
    ("language", "old", "kind", "value", "new"),
    [
        ("de", "1.000", WHOLE, 12500, "12.500"),
        ("de", "2,5", PART, F(7, 2), "3,5"),
        ("de", "2.5", PART, F(7, 2), "3.5"),
        ("de", "3", PART, F(7, 2), "3,5"),
        ("de", "1.000,50", PART, F(9001, 4), "2.250,25"),
        ("de", "41,7\u202f%", CHANCE, F(7, 12), "58,3\u202f%"),
        ("de", "Drei", WHOLE, 21, "Einundzwanzig"),
        ("de", "three", WHOLE, 4, "four"),
        ("de", "fünfzig Prozent", CHANCE, F(3, 4), "fünfundsiebzig Prozent"),
        ("de", "dreimal", WHOLE, 4, "viermal"),
        ("de", "dreimal", WHOLE, 1, "einmal"),
        ("de", "ein Drittel", CHANCE, F(3, 4), "drei Viertel"),
        ("de", "die Hälfte", CHANCE, F(1, 3), "1/3"),
        ("de", "nie", CHANCE, F(1, 3), None),
        ("de", "1.000 GM", MONEY, 25000, "2.500 GM"),
        ("de", "1,5; 2,5", Several(PART, True), (F(1, 2), F(9, 2)), "0,5; 4,5"),
        ("de", "2W6+1", DICE, read_roll("3d8"), "3W8"),
        ("es", "una", WHOLE, 21, "veintiuna"),
        ("es", "dos veces", WHOLE, 1, "una vez"),
        ("es", "una vez", WHOLE, 3, None),
        ("fr", "1\u202f000", WHOLE, 2500, "2\u202f500"),
        ("fr", "une chance sur six", CHANCE, F(1, 8), "une chance sur huit"),
        ("pt", "duas", WHOLE, 200, "duzentas"),
        ("ru", "тремя", WHOLE, 5, "пятью"),
        ("ru", "дважды", WHOLE, 3, "трижды"),
        ("tr", "%50", CHANCE, F(1, 4), "%25"),
        ("ja", "三回", WHOLE, 12, "十二回"),
        ("ja", "５０％", CHANCE, F(1, 4), "２５％"),
        ("ja", "6分の1", CHANCE, F(5, 6), "6分の5"),
    ],
)
def test_fix_keeps_the_authors_style(language, old, kind, value, new):
    use_language(Language(language))
    assert restyle(old, kind, value) == new


@pytest.mark.parametrize(("chance", "shown"), [(0.1235, "12.4%"), (0.0015, "0.2%")])
def test_a_float_from_a_books_python_rounds_its_half_up(chance, shown):
    assert show_percent(chance) == shown
