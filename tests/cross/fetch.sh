#!/bin/sh
# usage: fetch.sh MACHINE ROOT
# Unpacks another processor's libraries into the folder ROOT, which is an absolute path. They come from this
# system's package sources, but apt works in a folder of its own, so nothing is installed and it needs no root.
set -eu
machine=$1 root=$2 work=$2.apt

fail() {
    printf '%s\n' "$@" >&2
    exit 1
}

case $machine in
aarch64) architecture=arm64 ;;
s390x) architecture=s390x ;;
*) fail "$0 knows the machines aarch64 and s390x, and not $machine." ;;
esac
packages=$("$(dirname "$0")/../../.ci/setup" --libraries build)

foreign_apt() {
    apt-get -qq -o APT::Architecture=$architecture -o APT::Architectures=$architecture -o Acquire::Languages=none \
        -o Dir::State="$work" -o Dir::State::status="$work/status" -o Dir::Cache="$work" \
        -o APT::Sandbox::User="$(id -un)" "$@"
}

command -v apt-get >/dev/null || fail "make cross fetches libraries for $machine with apt-get, and there is none here."
echo "fetching libraries for $machine"
rm -rf "$root" "$work"
mkdir -p "$work/lists/partial" "$work/archives/partial"
touch "$work/status"

foreign_apt update || echo "Going on with the package lists that came." >&2
foreign_apt satisfy --download-only --no-install-recommends "$packages" ||
    fail "This system's package sources did not give these for $architecture:" "  $packages" \
        "Debian's have them. On Ubuntu, add a source for its ports with [arch=$architecture]. Then try again."

# Only msgpack's C++ headers ask for Boost, which is half of all the bytes.
rm -f "$work"/archives/libboost*.deb
for package in "$work"/archives/*.deb; do
    dpkg -x "$package" "$work/root"
done

# An absolute link would lead out, to this machine's own files.
find "$work/root" -lname '/*' -exec sh -c 'for link; do ln -sfnr "$0$(readlink "$link")" "$link"; done' "$work/root" {} +
# Since Debian 13, packages count on this link.
[ -e "$work/root/lib" ] || ln -s usr/lib "$work/root/lib"

mv "$work/root" "$root"
touch "$root"
rm -rf "$work"
