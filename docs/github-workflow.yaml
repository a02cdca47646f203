# Holds a game to its recorded matches. Save it as .github/workflows/replays.yaml in the game's repository,
# which has game.yaml at its top and the recordings in replays/.
#
# Set two variables for the repository: TRUETICK_REPOSITORY, the OWNER/NAME that holds Truetick's source, and
# TRUETICK_COMMIT, the commit of it that made the recordings.
name: Replays

on: [push, pull_request]

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4

      - uses: actions/checkout@v4
        with:
          repository: ${{ vars.TRUETICK_REPOSITORY }}
          ref: ${{ vars.TRUETICK_COMMIT }}
          path: .truetick

      - name: Build Truetick
        run: |
          .truetick/.ci/setup build
          make -C .truetick -j"$(nproc)"

      - name: Check the game's files
        run: .truetick/build/truetick check .

      - name: Play the recorded matches under today's rules
        run: .truetick/build/truetick verify replays --game . --junit replays.xml

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: replay-report
          path: replays.xml
