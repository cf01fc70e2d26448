# Checks a resource pack and its goldens on each push, with GitHub Actions.
#
# Copy this to .github/workflows/ingot.yml, and edit the two paths below. Then give your repository
# two variables (Settings, Secrets and variables, Actions): INGOT_GIT_URL, from which Ingot can be
# cloned, and INGOT_COMMIT, the commit to use. The first run builds Ingot, and later ones reuse it.
name: Ingot

on: [push, pull_request]

permissions:
  contents: read

env:
  PACK: pack # The folder with pack.mcmeta.
  SCENARIOS: tests # The folder with the scenarios and their goldens.

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      INGOT_GIT_URL: ${{ vars.INGOT_GIT_URL }}
      INGOT_COMMIT: ${{ vars.INGOT_COMMIT }}
      DEBIAN_FRONTEND: noninteractive
    steps:
      - name: Install git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates git

      - uses: actions/checkout@v4

      - id: cache
        uses: actions/cache/restore@v4
        with:
          path: /tmp/ingot.deb
          key: ingot-${{ runner.arch }}-${{ vars.INGOT_COMMIT }}

      - name: Build Ingot
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          git clone "${INGOT_GIT_URL:?set this repository variable}" /tmp/ingot
          git -C /tmp/ingot checkout "${INGOT_COMMIT:?set this repository variable}"
          /tmp/ingot/scripts/package
          cp /tmp/ingot/build/packages/ingot_*.deb /tmp/ingot.deb

      # At once, so that it is kept even if the pack fails.
      - if: steps.cache.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: /tmp/ingot.deb
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Install Ingot
        run: apt-get install --yes --no-install-recommends /tmp/ingot.deb

      - name: Check the pack
        run: ingot check "$PACK" --github

      - name: Check the goldens
        run: ingot test "$SCENARIOS" --report /tmp/report.html

      - name: Keep the report
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: ingot-report
          path: /tmp/report.html
          if-no-files-found: ignore
