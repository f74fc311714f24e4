"""The patterns of the tokenizer, compiled on first use.

The `branches` see one piece at a time: text with no white space, code span, emoji or URL with a
scheme. Time stays linear because a branch that can fail late either has a bounded length or may
only start where a run of its characters starts.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from importlib.resources import files
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from regex import Match, Pattern

_LETTER = r"[\p{L}\p{M}]"
_ALNUM = r"[\p{L}\p{M}\p{N}]"
_NAME = r"[\p{L}\p{M}\p{N}_]"
_LATIN = r"[\p{Latin}\p{Mn}0-9]"
_HANDLE = r"[\p{Latin}\p{Inherited}0-9_]"
_END = rf"(?!{_NAME})"
_RELAY = "(?i:rt|cc|via)"  # Words that people glue to a mention.
_APOSTROPHE = "['’‘`´]"

_PICTOGRAPH = (
    r"[\p{Extended_Pictographic}\p{Emoji_Modifier}]"
    r"[\p{Emoji_Modifier}\ufe0e\ufe0f\U000e0020-\U000e007f]*+"
)
_EMOJI = rf"""
    {_PICTOGRAPH} (?: \u200d {_PICTOGRAPH} )*+
  | \p{{Regional_Indicator}}{{1,2}}
  | [\#*0-9] \ufe0f? \u20e3
"""

# Endings that make a domain by themselves. Those that are also words (it, es, me, de, no) do so
# only after "www." or before a path, because "done.it" is more often a missing space.
_SAFE_TLD = (
    "com|org|net|edu|gov|gob|mil|info|biz|app|dev|xyz|io|ai|co|tv|fm|ly|gg|gl|eu|uk|fr|nl|dk|ch|"
    "ru|pl|cz|hr|rs|tr|br|mx|ar|cl|pe|uy|ec|ca|au|nz|jp|cn|kr|hk|tw|sg|ph|pk|za|ng|mm"
)
_OTHER_TLD = "[a-z]{2}|cat|social|online|site|blog|news|shop|store|tech|link|live|page|club|world"
_LABEL = rf"{_LATIN}(?:{_LATIN}|-){{0,62}}+"
_HOST = r"[\p{L}\p{N}][\p{L}\p{M}\p{N}-]{0,62}+"

_URL_CHAR = r"""[^<>"`“”‘’«»„…()\[\]{}\p{C}\ufffd\u3000-\u303f\uff01-\uff65]"""
_URL_STOP = r"[.,;:!?'*|¡¿]"
_URL_BRACKETS = rf"\({_URL_CHAR}*+\) | \[{_URL_CHAR}*+\] | \{{{_URL_CHAR}*+\}}"
# Sentence punctuation belongs to a URL only when more of the URL follows; brackets only in pairs.
_URL_REST = rf"(?: {_URL_STOP}*+ (?: {_URL_CHAR} | {_URL_BRACKETS} ) )"
# Text written without spaces often runs on straight after a URL.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}\p{Thai}\p{Myanmar}]"
_SCHEME_URL = rf"""
    (?i:https?://t\.co/) [A-Za-z0-9]++ (?: \?(?=\w++=) {_URL_REST}++ )?
  | (?: (?i:https?) | (?<![A-Za-z]) (?![A-Za-z]{{1,12}}(?i:https?):) [A-Za-z][A-Za-z0-9+]{{1,11}} )
    :// (?: (?:{_LABEL}\.){{1,8}} [A-Za-z]{{2,24}}+ (?={_UNSPACED}) | {_URL_REST}++ )
"""
_BARE_URL = rf"""
    (?=[^.]{{1,63}}+\.\w) (?<!{_HANDLE}[.-])
    (?: (?i:www) (?:\.{_HOST}){{2,8}}
      | (?:{_LABEL}\.){{1,8}}
        (?: (?: {_SAFE_TLD} | (?i:com|org|edu|gov) | NET )
          | (?<=\.(?:com?|org|net|edu|gov|gob|ac)\.) [a-z]{{2}}
          | (?<=\.bsky\.) social
          | (?: {_OTHER_TLD} ) (?=/\w)
        ) (?!{_LATIN}|[_@]|{_APOSTROPHE}(?!s\b)\w)
    )
    (?: :\d{{2,5}} )? (?: (?=/|[?\#]\w++=) (?: (?!{_UNSPACED}) {_URL_REST} )++ )?
  | (?i:https?) :/{{0,2}} (?=…|\.\.\.) | (?i:https?) ://?$
"""
_EMAIL = rf"""
    (?<![A-Za-z0-9]) {_LATIN} (?: {_HANDLE} | [%+'-] | \.(?!\.) ){{0,63}}+
    @ (?:{_LABEL}\.){{1,8}} \p{{Latin}}{{2,24}}+
"""
_MENTION = rf"""
    (?<![\p{{Latin}}0-9](?<!\b{_RELAY})(?<!@\w{{1,30}})) [@＠]
    (?: (?:{_LABEL}\.){{1,8}} (?:{_SAFE_TLD}|social) {_END}
      | {_HANDLE}++ (?: \.[a-z0-9_]{_HANDLE}*+ )*+
      | {_NAME}++ )
    (?: @ (?:{_LABEL}\.){{1,8}} [A-Za-z]{{2,24}}+ )?
  | (?<![\w/]) /?u/[A-Za-z0-9_-]{{3,}}+
"""
# A tag is never repaired, so the second half of a garbled letter has to stay inside it.
_HASHTAG = rf"""
    (?<!&) [\#＃] (?=[\p{{N}}_]*+\p{{L}})
    (?: {_NAME} | [〃་׳] | [\u200c\u200d·・〜～־״]{_NAME} | (?<=Ã)[\x80-\xbf] )++
"""
_CASHTAG = rf"(?<![\w$]) \$ [A-Za-z]{{1,6}}+ (?:[._][A-Za-z]{{1,2}}{_END})? (?!_?{_ALNUM})"

_EXTENSION = (
    "txt|md|rst|pdf|docx?|xlsx?|pptx?|csv|tsv|jsonl?|xml|ya?ml|toml|ini|cfg|conf|log|html?|css|"
    "jsx?|tsx?|py|ipynb|rb|php|java|cpp|hpp|sh|sql|exe|dll|apk|dmg|iso|zip|rar|tar|gz|xz|"
    "jpe?g|png|gif|svg|webp|mp[34]|wav|avi|mkv|mov"
)
_SEGMENT = r"[\w.-]*\w"
_CODE = rf"""
    (?<![\w/.~<]) (?: ~ | \.\.? | ^ | (?=/[\w.-]++/\w) )
    /(?=\.?[\p{{L}}_]) {_SEGMENT} (?: /{_SEGMENT} )*+ /?
  | [A-Za-z]: (?: \\{_SEGMENT} )++
  | r/\w{{2,}}+
  | ^ (?: --[a-z][\w-]++ (?:=[\w./-]*\w)? | -(?:[a-z]|[b-df-hj-np-tv-z]{{2,4}}|la|al) (?=[.,]?$) )
  | (?<![\w/-]|\w\.) (?: [\w-]{{1,80}}+ [./] ){{1,12}} (?<=\.) (?i:{_EXTENSION}) {_END}
  | (?<![\w.:]) [A-Za-z_]\w*+ (?: (?:\.|::) \w++ )*+ \(\)
  | (?<!_) _*+ {_ALNUM}++ (?: _++ {_ALNUM}++ )++ _*+
  | (?<!_) __ {_ALNUM}++ __
  | ^ \.(?:env|git[a-z]*|[a-z]+rc|NET) {_END}
"""
# Neither an address nor a mention, but not prose either: root@localhost, me@home.
_AT_NAME = rf"(?!{_RELAY}@) {_LATIN}++ @ {_HANDLE}++"

_EYES = r"[\^*><=;@+$¬°•Tt0oOxXuUnñeèéòóùú-]"
_EMOTICON = rf"""
    (?: [>O0](?=:-?[()]) )? [:;=] ['’"]? -?
    (?: \)++ | \(++ (?!(?<=\w..)\w) | \]++
      | (?: D++ | [Pp]++ | [Oo]++ | [Ss]++ | [Xx]++ | [Cc]++ | [dbvV] | 3++(?![.,:]\d)
          | \*++ | /++ | [\[|\\$@{{}}] ) {_END} )
  | [8B]-\)++ | [xX]['’-]?[Dd]++ {_END}
  | (?: </?3++ )++ (?![.,]?\d)
  | (?P<eye>{_EYES}) (?: _++ | \.(?<![\w+$].) ) (?P=eye) {_END}
  | (?: [oO0](?:_++|\.)[oO] | [oO](?:_++|\.)0 | (?i:u\.u|n\.n|t\.t|e\.e|x\.x) | ñ\.ñ ) (?!\.?\w)
  | >(?:_++|\.|/{{2,}}+)< | \^-\^ | \*-\* | ;-; | \._++\. | \^\^++ | ¬¬
"""

_UNIT = (
    "st|nd|rd|th|['’]?s|[ap]m|[ap]\\.m\\.?|[kcmn]?m|[km]?g|m?l|[kmgt]b|[kmg]bps|[kmg]?hz|k?wh?|mah|"
    "k|bn|x|h|hs|hrs?|mins?|secs?|ms|yrs?|ft|mi|lbs?|oz|mph|kph|km/?h|fps|px|p|pts?|"
    "usd|eur|gbp|er|[rdtv][oa]|mo|\\.?[ºª]"
)
_DIGITS = r"\p{N}++ (?: [.,:/x-]\p{N}++ )"
_NUMBER = rf"""
    (?: (?:US|[RAC])?\p{{Sc}} | ^[+−-] )?
    (?: {_DIGITS}++ (?: (?i:{_UNIT}){_END} | {_ALNUM}*+ )
      | \p{{N}}++ (?: (?i:{_UNIT}){_END} | h\d\d )? (?!{_ALNUM}|-\p{{L}})
      | (?<=\p{{Sc}}) \d{_ALNUM}*+ )
    (?: [%‰] | °[CF]?{_END} | \p{{Sc}}{_END} )?
"""

_CONSONANT = "(?i:[b-df-hj-np-tv-xz])"
# Terms whose parts would look like slang if they were tokens of their own.
_TERM = rf"""
    \p{{L}} (?: \.\p{{L}}{_END} )++ (?:\.(?!\.))? | (?: Ph\.D | EE\.UU ) {_END} \.?
  | (?i: w/out | \p{{L}}{{1,2}}/\p{{L}} | \p{{L}}++/[ao]s? ) {_END} (?!{_APOSTROPHE}\w)
  | [wW]/ | [bc]/(?!\w)
  | \p{{L}}++ @ [sS]? (?![\w@])
  | (?<!\*) \p{{L}}++ (?: \*++\p{{L}}++ )++ | (?<!\*) \p{{L}}{{1,3}} \*{{2,}}+
  | \p{{L}}++ (?: \$++ \p{{L}}*+ )++ (?!\d)
  | (?!{_RELAY}@) (?: {_CONSONANT}{{1,2}} | (?i:bullsh) ) [!@\#%]{{1,4}}
    {_CONSONANT} \p{{L}}{{0,5}} {_END}
  | [CcFf]\#{_END} | [Cc]\+\+
"""
_WORD = rf"""
    {_UNSPACED} (?<=\p{{L}}) (?: (?![A-Za-z]) {_ALNUM} | [\u200c\u200d]{_LETTER} )*+
  | [\p{{L}}\p{{N}}] {_ALNUM}*+
    (?: (?: {_APOSTROPHE} | ;(?=(?:[stm]|ll|re|ve)\b) | [&·‐‑\u00ad\u200c\u200d-] ) {_ALNUM}++ )*+
"""

# Each branch's kind; its pattern; the characters of which a piece needs one for it to match; and
# those that it can start with. The first that matches wins; the first two only save time.
_BRANCHES = (
    ("word", r"(?![xX][Dd]) [A-Za-zÀ-ÖØ-öø-ÿ]++ (?=[,?)\"”…]|\.\.|[.!]*+$)", "", r"\p{L}"),
    ("punctuation", r"[,()\"“”‘’'¿¡] | (?!\.\.?/|\.\w) [.!?…]++", "", r"\p{P}"),
    ("email", _EMAIL, "@", _LATIN),
    ("url", _BARE_URL, ".:", _LATIN),
    ("emoticon", _EMOTICON, ":;=)xX<^*_.>¬", rf"(?i:{_EYES}|[:8B.])"),
    ("mention", _MENTION, "@＠/", "[@＠/u]"),
    ("hashtag", _HASHTAG, "#＃", "[#＃]"),
    ("cashtag", _CASHTAG, "$", "[$]"),
    ("code", _CODE, "/\\-.(_", r"[\w\p{N}~./-]"),
    ("number", _NUMBER, "", r"[\p{N}\p{Sc}URAC+−-]"),
    ("word", _TERM, "./@*$!#%+", r"\p{L}"),
    ("code", _AT_NAME, "@", _LATIN),
    ("word", _WORD, "", rf"{_ALNUM}|{_UNSPACED}"),
    ("punctuation", r"[.!?…]++ | -++ | _++ | \p{P}", "", r"\p{P}"),
    ("symbol", r"(?s:.) \p{M}*+", "", "(?s:.)"),
)
Branch = tuple[str, Callable[[str, int], "Match[str] | None"], frozenset[str]]


@cache
def _compile(pattern: str) -> "Pattern[str]":
    import regex

    return regex.compile(pattern, regex.VERBOSE)


@cache
def emoji_pattern() -> "Pattern[str]":
    """Match an emoji sequence by its structure, so that future emoji match too."""
    return _compile(_EMOJI)


@cache
def url_pattern() -> "Pattern[str]":
    """Match a URL that has a scheme."""
    return _compile(_SCHEME_URL)


@lru_cache(maxsize=1024)
def branches(first: str) -> list[Branch]:
    """The branches that can start with this character."""
    return [
        (kind, _compile(pattern).match, frozenset(needs))
        for kind, pattern, needs, starts in _BRANCHES
        if _compile(starts).match(first)
    ]


@cache
def cluster_pattern() -> "Pattern[str]":
    """Match a character with its marks, or a lone character that NFC might change."""
    return _compile(r"\S [\p{M}\u1161-\u11ff]++ | [^\s\x00-\u0339]")


def _read_emoticons() -> frozenset[str]:
    lines = (files("stream_norm.resources") / "emoticons.txt").read_text("utf-8-sig").splitlines()
    return frozenset(line.strip() for line in lines if line.strip() and not line.startswith("# "))


EMOTICONS = _read_emoticons()
