"""A game's rules as data: read from files, presets and `--set`, listed, and written out again."""

from .card_list import card_list, card_lists
from .listing import SettingInfo, find_setting, list_settings
from .loading import changed_rules, load_rules
from .writing import rules_text

__all__ = [
    "SettingInfo",
    "card_list",
    "card_lists",
    "changed_rules",
    "find_setting",
    "list_settings",
    "load_rules",
    "rules_text",
]
