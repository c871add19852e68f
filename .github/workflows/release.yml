name: Release

on:
  push:
    # Obsidian looks for a release whose tag is the manifest's version, with no "v".
    tags: ["[0-9]+.[0-9]+.[0-9]+"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: "20.19"
      - name: Check that the tag is the version
        run: |
          version="$(jq -r .version manifest.json)"
          if [ "$GITHUB_REF_NAME" != "$version" ]; then
            echo "::error::The tag is $GITHUB_REF_NAME, but manifest.json says $version. Run \"npm run bump\", and tag that commit."
            exit 1
          fi
      - run: .ci/run
      - run: npm pack
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run: >-
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes
          --title "$GITHUB_REF_NAME"
          main.js manifest.json styles.css dist/main.js.notices.txt task-annals-*.tgz
