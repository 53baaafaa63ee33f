#!/bin/sh
# Installs the Debian packages and the Python packages that this bundle's problems need.
set -eu
bundle=$(dirname "$(readlink -f "$0")")
as_root() { if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi; }

set -- @PACKAGES@
if [ $# -gt 0 ] && ! dpkg -s "$@" >/dev/null 2>&1; then
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
fi
for file in "$bundle"/problems/*/requirements.txt; do
    [ ! -f "$file" ] || as_root env PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install --quiet -r "$file"
done
