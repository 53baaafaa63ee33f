#!/bin/sh
# Gradescope runs this once, as root, to build the image.
set -eu
apt-get update -qq
DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends curl xz-utils
sh /autograder/source/install.sh
chmod go-rwx /autograder/source
export JUDGE_HOME=/opt/judge JUDGE_CACHE_DIR=/var/cache/judge
# Builds the checkers into the image, and stops here if a problem is broken.
sh /autograder/source/judge.sh verify /autograder/source
