#!/usr/bin/env bash
# Checks the web app's layout, lints it, and checks its types against the API of the program given.
set -euo pipefail
cd "$(dirname "$0")/.."
program=${1:-target/debug/effortcast}

folder=$(mktemp -d)
exec {printed}< <(exec "$program" serve --port 0 --data-dir "$folder")
server=$!
trap 'kill "$server"; rm -r "$folder"' EXIT
read -r _ address _ <&"$printed"
mkdir -p target
curl --silent --fail --noproxy '*' "${address%%/\?*}/api/openapi.json" >target/openapi.json

npx openapi-typescript target/openapi.json --output target/api.d.ts \
  --root-types --root-types-no-schema-prefix --default-non-nullable false
npx tsc
npx biome ci --error-on-warnings
