name: Publish

on:
  push:
    tags: ["v*"]
  workflow_dispatch:
    inputs:
      tag:
        description: A tag whose site to publish. Left empty, the branch's site is published and the desktop builds are tried.
        type: string

permissions:
  contents: read

jobs:
  # Pages takes deployments only from the default branch, so a tag starts a second run there, which builds the tag.
  request-site:
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      actions: write
    steps:
      - run: gh workflow run publish.yml --repo "$GITHUB_REPOSITORY" --ref "$DEFAULT_BRANCH" --raw-field tag="$GITHUB_REF"
        env:
          DEFAULT_BRANCH: ${{ github.event.repository.default_branch }}
          GH_TOKEN: ${{ github.token }}

  # For Pages, and for a desktop's server to hand to the browsers that join it.
  site:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v7
        with:
          ref: ${{ inputs.tag }}
      - run: sudo apt-get update && sudo apt-get install -y zstd
      - run: rustup update stable --no-self-update && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-artifact@v7
        with:
          name: site
          path: web/dist

  pages:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    needs: site
    runs-on: ubuntu-latest
    concurrency: pages
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5

  desktop:
    if: ${{ !inputs.tag }}
    needs: site
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest Ubuntu that is not retiring, as the binary may need a glibc as new as its builder's.
          - { runner: ubuntu-24.04, name: linux, binary: serried, features: alsa }
          - { runner: macos-latest, name: macos, binary: serried, features: gui }
          - { runner: windows-latest, name: windows, binary: serried.exe, features: gui }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v7
      - if: matrix.name == 'linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2-dev
      - run: rustup update stable --no-self-update
      - run: cargo build --locked --release --features ${{ matrix.features }}
      - uses: actions/download-artifact@v8
        with:
          name: site
          path: serried/site
      - name: Pack it with the site and its licences
        run: |
          cp target/release/${{ matrix.binary }} README.md LICENSE assets/fonts/*-OFL.txt serried/
          tar czf serried-${{ matrix.name }}.tar.gz serried
      - uses: actions/upload-artifact@v7
        with:
          name: desktop-${{ matrix.name }}
          path: serried-${{ matrix.name }}.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: desktop
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v8
        with:
          pattern: desktop-*
          merge-multiple: true
      # The release is already there if the tag was made on GitHub's release page, or if this is a rerun.
      - name: Attach the builds to the release
        run: |
          if gh release view "$GITHUB_REF_NAME" >/dev/null 2>&1; then
            gh release upload "$GITHUB_REF_NAME" serried-*.tar.gz --clobber
          else
            gh release create "$GITHUB_REF_NAME" serried-*.tar.gz --generate-notes
          fi
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}
