"""The rules, a chapter to a file, from `set_up` and `rounds` to `scoring`. No card is named here."""
