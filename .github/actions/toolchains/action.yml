name: toolchains
description: Lets Tare fetch missing toolchains, and run what it measures on a loopback-only network.

runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v3
      with:
        init-shell: none
    - run: |
        echo "$HOME/micromamba-bin" >> "$GITHUB_PATH"
        sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0
      shell: bash
