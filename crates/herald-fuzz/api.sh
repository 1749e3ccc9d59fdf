# shellcheck shell=bash
# What scripts/fuzz-api runs in its sandbox. The first argument is a Python with schemathesis.
set -euo pipefail

export HERALD_SUPPORT_DIR=$HOME/support HERALD_PORT=48617
./herald serve >banners.log 2>serve.log &
./herald health --wait 30 >/dev/null
origin=http://127.0.0.1:$HERALD_PORT

"$1" -m schemathesis.cli run "$origin/v1/openapi.json" --origin "$origin" \
  --header "Authorization: Bearer $(<support/token)" "${@:2}"
./herald health >/dev/null
# A run in which no call got past validation would prove nothing.
grep --quiet fuzz banners.log
! grep panicked serve.log
