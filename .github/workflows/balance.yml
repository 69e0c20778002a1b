# Checks the limits in balance.toml against this commit of gamesim.
name: Balance

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  balance:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
          cache: pip
      - name: Install gamesim
        run: pip install .
      - name: Check the limits
        run: gamesim check balance.toml --out results/balance
      - name: Show the summary
        if: ${{ !cancelled() && hashFiles('results/balance/summary.md') != '' }}
        run: cat results/balance/summary.md >> "$GITHUB_STEP_SUMMARY"
      - name: Keep the report
        if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: balance-report
          path: |
            results/balance/report.html
            results/balance/summary.md
            results/balance/junit.xml
