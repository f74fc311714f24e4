"""Faults that users report of other tools (cases.jsonl), and the same kinds in other words.

The expectations are model-labelled.
"""

import json
from pathlib import Path

import pytest

CASES = [
    json.loads(line)
    for line in Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['id']}-{case['kind']}")
def test_reported_case(normalizer, case):
    post = normalizer.normalize(case["text"], case["lang"])
    assert post.normalized == case.get("normalized", post.normalized)
    for part in case.get("keeps", ()):
        assert part in post.normalized
    for part in case.get("contains", ()):
        assert part.lower() in post.normalized.lower()
    assert set(case.get("tokens", ())) <= {token.text for token in post.tokens}


CHANGED = {
    "en": [
        ("thx, u r gr8", "thanks, you are great"),
        ("see u 2nite, dont be l8", "see you tonight, don't be late"),
        ("plz tell me b4 u leave", "please tell me before you leave"),
        ("im gonna be late cuz of the train", "I'm going to be late because of the train"),
        ("what a loooovely gardennnn", "what a lovely garden"),
        ("that is coooool and sweeeet", "that is cool and sweet"),
        ("did you recieve the seperate invoice", "did you receive the separate invoice"),
        ("it happend becuase of the goverment", "it happened because of the government"),
        ("the resturant was wierd", "the restaurant was weird"),
        ("Thx for coming. WE ARE SOOO HAPPYYY", "Thanks for coming. WE ARE SO HAPPY"),
        ("WHERE R U GOING", "WHERE ARE YOU GOING"),
        ("ok\r\n\tppl  (tmrw) ", "ok\r\n\tpeople  (tomorrow) "),
        ("she doesnt know, and I cant say", "she doesn't know, and I can't say"),
        ("there is no thing left", "there is nothing left"),
        ("‘Bout time", "About time"),
        ("thanks alot", "thanks a lot"),
        ("we were tryin' to sleep", "we were trying to sleep"),
        ("I left 'cuz it rained", "I left because it rained"),
        ("he said 'pls stop' twice", "he said 'please stop' twice"),
        ("she wrote 'keep smilin' on it", "she wrote 'keep smiling' on it"),
        ("c u later, this is 4 u", "see you later, this is for you"),
        ("C u there, lets go", "See you there, let's go"),
        ("ok , u r late", "ok , you are late"),
        ("my lil sister swam n dove", "my little sister swam and dove"),
        ("fish &amp; chips 4ever", "fish & chips forever"),
    ],
    "es": [
        ("no se xq no vienes, dime q pasa", "no se porque no vienes, dime que pasa"),
        ("voy a kasa d mi madre", "voy a casa de mi madre"),
        ("gracias x todo", "gracias por todo"),
        ("yo tb te kieeero muchooo", "yo también te quiero mucho"),
        ("nos vemos este fds, tqmmmm", "nos vemos este fin de semana, te quiero mucho"),
        ("tequieromucho", "te quiero mucho"),
        ("el arbol del jardin", "el árbol del jardín"),
        ("mi corazon esta aqui", "mi corazón esta aquí"),
        ("un carrrro para la lllllluvia", "un carro para la lluvia"),
        ("t kiero, ns q decir", "te quiero, no sé que decir"),
        ("hola q tal, ¿xq no vienes?", "hola qué tal, ¿por qué no vienes?"),
        ("estoy cansao", "estoy cansado"),
        ("HOLAAAA AMIGOS", "HOLA AMIGOS"),
        ("Tambien voy yo", "También voy yo"),
    ],
}
KEPT = {
    "en": [
        "My favourite colour is grey, and I realise that the theatre is in the centre.",
        "They could've left, and we should've followed.",
        "The dam burst while he was ill.",
        "We don't know the cause of the fire.",
        "He bought 2 tickets and 4 drinks for 2 people.",
        "Vitamin C and plan B are on page 4.",
        "The cat licked its paws.",
        "The cooper fitted staves to the firkin.",
        "We met Nkechi and Siobhán in Szczecin.",
        "we met oyelaran in ljubljana",
        "My DM about the NBA went to YouTube by PayPal.",
        "Louis XIII, chapter XXXIII",
        "A T-shirt, an X-ray and the U.K. are in Q&A.",
        "We had focaccia, kimchi and rösti.",
        "lol omg idk",
        "‘Tis the season at 6415 N Penn lol",
        "we sped past the camps with satin, whisky and a donut",
        "they built a dam and gave to a worthy cause",
        "the u shape of the letter r",
        "it is the third leading cause of death for men",
        "at the lake in Victoria, BC today",
        "S U N D A Z E",
        "a full and transparent investig…",
        "for more infor... https://example.com/a",
        "That is @sam's rock 'n' roll band.",
        "Lil Wayne read about leonardo da vinci",
        "x = y + n; r is the radius",
        "hell naw",
        "they back the palestinian cause",
        "it was 2weeks ago",
        "in C you can do that",
        "Order zx4418 ships on a B737.",
    ],
    "es": [
        "Vos sabés que podés venir, decime cuándo.",
        "Dáselo y explícaselo mientras estén esperándonos.",
        "Si tu hermano viene, el problema se acaba.",
        "Un besote para el gatito.",
        "Antonio Rodríguez viajó con Xabier a Oaxaca.",
        "Hay diez u once en el coworking, según el feedback.",
        "lo dijo Rosa Díez a Uribe y a Karolina",
        "la letra k y la vitamina d",
        "hola a lxs médicxs y a quien esté interesad@",
        "corrió 55 k por x razones",
        "Los rayos X y la vitamina D.",
        "Felipe III vivió en el siglo XVII.",
    ],
}


@pytest.mark.parametrize(
    ("lang", "text", "expected"), [(lang, *pair) for lang in CHANGED for pair in CHANGED[lang]]
)
def test_noise_is_normalized(normalizer, lang, text, expected):
    assert normalizer.normalize(text, lang).normalized == expected


@pytest.mark.parametrize(("lang", "text"), [(lang, text) for lang in KEPT for text in KEPT[lang]])
def test_correct_text_stays(normalizer, lang, text):
    assert normalizer.normalize(text, lang).edits == []
