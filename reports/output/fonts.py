"""The fonts of plots."""

import re

from matplotlib.artist import Artist
from matplotlib.font_manager import fontManager
from matplotlib.text import Text

#: These share their widths, so a plot laid out in one can be shown in another.
ARIAL_AND_ALIKE = ("Arial", "Liberation Sans", "Arimo")
#: It comes with matplotlib, has many more letters, and is wider.
_FALLBACK = "DejaVu Sans"
_CJK_LETTER = re.compile(
    "[\u1100-\u11ff\u2e80-\ua4cf\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]"
)
_CJK_FONT = re.compile(
    r"Noto Sans (CJK )?(JP|SC|TC|KR)$|Source Han Sans|WenQuanYi|Droid Sans Fallback|IPA.*Gothic|NanumGothic$"
    r"|Arial Unicode|PingFang|Hiragino Sans|Apple SD Gothic|AppleGothic"
    r"|Microsoft (YaHei|JhengHei)$|Yu Gothic$|MS Gothic|Malgun Gothic"
)


def plain_fonts() -> list[str]:
    """Arial or its like, if installed, and then matplotlib's own."""
    installed = {font.name for font in fontManager.ttflist}
    return [*[name for name in ARIAL_AND_ALIKE if name in installed][:1], _FALLBACK]


def lend_cjk_fonts(drawn: Artist) -> None:
    """Let each text in Chinese, Japanese or Korean fall back on the installed fonts that have them."""
    texts = [text for text in drawn.findobj(Text) if _CJK_LETTER.search(text.get_text())]
    fonts = sorted({font.name for font in fontManager.ttflist if texts and _CJK_FONT.match(font.name)})
    for text in texts:
        text.set_fontfamily(list(dict.fromkeys([*text.get_fontfamily(), *fonts])))
