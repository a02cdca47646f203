#!/bin/bash
# The image's health check, which has no curl: whether the server at TRUETICK_LISTEN answers /healthz.
set -eu

host=${TRUETICK_LISTEN%:*}
# Linux takes a connection to 0.0.0.0 or :: as one to loopback.
exec 3<>"/dev/tcp/${host//[][]/}/${TRUETICK_LISTEN##*:}"
printf 'GET /healthz HTTP/1.0\r\n\r\n' >&3
read -r -t 4 _ status _ <&3
[[ $status == 200 ]]
