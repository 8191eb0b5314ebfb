name: bench

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:
    inputs:
      preset:
        type: choice
        options: [quick, smoke, standard, publish]

permissions:
  contents: read

jobs:
  shard:
    runs-on: ubuntu-latest
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        language: [js, python, go, jvm, dotnet, elixir, clojure]
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/prepare
      - uses: ./.github/actions/toolchains
      - uses: actions/cache@v5
        with:
          # Installs point into the ecosystems' own download caches, so those are kept with them.
          path: |
            ~/.cache/tare
            ~/.m2/repository
            ~/.nuget/packages
          key: tare-${{ matrix.language }}-${{ hashFiles(format('runners/{0}/**', matrix.language), 'packages/coordinator/src/drivers/**') }}
      - name: Measure
        env:
          LANGUAGE_NAME: ${{ matrix.language }}
          PRESET: ${{ inputs.preset || 'quick' }}
        run: >-
          pnpm -s bench --lang "$LANGUAGE_NAME" --suite overhead,resilience,fidelity,sessions,servers
          --preset "$PRESET" --yes --out shard
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: shard-${{ matrix.language }}
          path: shard

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/prepare
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: shards
      - name: Merge the shards; one that is missing shows as pending
        run: |
          pnpm -s tare merge shards/shard-{js,python,go,jvm,dotnet,elixir,clojure} --out merged
          pnpm -s tare report merged --format markdown >> "$GITHUB_STEP_SUMMARY"
          pnpm -s tare report merged --out site/index.html
      - uses: actions/upload-artifact@v7
        with:
          name: merged
          path: merged
      - uses: actions/upload-pages-artifact@v5
        if: github.event_name != 'pull_request'
        with:
          path: site

  # A job of its own, because the environment admits no pull request.
  publish:
    needs: merge
    if: ${{ !cancelled() && needs.merge.result == 'success' && github.event_name != 'pull_request' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
