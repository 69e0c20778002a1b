"""The product version, as stored with every run."""

VERSION = "0.1.0"
