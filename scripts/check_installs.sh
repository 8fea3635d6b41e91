#!/usr/bin/env bash
# Installs the committed code in each documented way, outside the checkout, and estimates the example with each.
set -euo pipefail
repository=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
# The installs share their compiled dependencies.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$work/target}

estimate() {
  mkdir "$1-job"
  (cd "$1-job" && "../$1/bin/effortcast" example && "../$1/bin/effortcast" estimate history.csv new.csv --format json >quote.json)
  cmp cargo-job/quote.json "$1-job/quote.json"
  if [ "$1" != cargo ]; then
    (cd "$1-job" && "../$1/bin/python" -c 'import effortcast; print(effortcast.estimate("history.csv", "new.csv").to_pandas())')
  fi
  echo "$1: works"
}

cargo install -q --locked --root cargo --git "file://$repository" effortcast
estimate cargo

python3 -m venv pip
pip/bin/pip install -q "git+file://$repository"
estimate pip

pip/bin/pip wheel -q --no-deps --wheel-dir wheels "git+file://$repository"
python3 -m venv wheel
wheel/bin/pip install -q wheels/*.whl
estimate wheel
