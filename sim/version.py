"""The product version, as stored with every run."""

VERSION = "0.2.0"
