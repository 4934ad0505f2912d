# On a tag such as v1.2.3, publishes the files of `npm run package` as a release, and the site on
# GitHub Pages. This workflow has been checked with actionlint, but has never been run.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - name: Check that the tag is the package's version
        run: test "$GITHUB_REF_NAME" = "v$(node --print 'require("./package.json").version')"
      # The runner has rustup, and the script installs the rest.
      - run: npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

  release:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --verify-tag --notes 'CHANGELOG.md says what has changed.'
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  site:
    needs: package
    runs-on: ubuntu-latest
    permissions:
      id-token: write
      pages: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
