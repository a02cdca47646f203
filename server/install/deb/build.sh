#!/bin/sh
# usage: build.sh VERSION BUILD OUT
# Packs the finished build as OUT/truetick_*.deb and OUT/libtruetick-dev_*.deb, for `make deb`. It needs no root.
set -eu
umask 022

version=$1 build=$2 out=$3
here=$(dirname "$0")
maintainer="${DEBFULLNAME:-Truetick maintainers} <${DEBEMAIL:-maintainers@truetick.example}>"
libdir=/usr/lib/$(dpkg-architecture -q DEB_HOST_MULTIARCH)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# usage: stage PACKAGE GOAL
stage() {
    root=$work/debian/$1
    "$MAKE" BUILD="$build" DESTDIR="$root" prefix=/usr libdir="$libdir" zshcompdir=/usr/share/zsh/vendor-completions \
        "$2" >/dev/null
    mkdir -p "$root/DEBIAN" "$root/usr/share/doc/$1"
    gzip -9n <"$work/debian/changelog" >"$root/usr/share/doc/$1/changelog.gz"
}

# usage: pack PACKAGE DEPENDENCIES
pack() {
    (cd "$work" && dpkg-gencontrol -p"$1" -P"$root" -Vfound:Depends="$2")
    (cd "$root" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)
    dpkg-deb --root-owner-group --build "$root" "$out"
}

linked_packages() {
    (cd "$work" && dpkg-shlibdeps -O "$root/usr/bin/truetick") >"$work/shlibs"
    sed 's/^shlibs:Depends=//' "$work/shlibs"
}

# The program loads libcurl by itself, so dpkg-shlibdeps does not see it.
loaded_package() {
    dpkg -S "$libdir/libcurl.so.4" >"$work/owner" && cut -d: -f1 "$work/owner"
}

# The owners of the modules that our pkg-config files require.
required_packages() {
    modules=$("$PKG_CONFIG" --print-requires "$root$libdir"/pkgconfig/*.pc)
    for module in $modules; do
        dpkg -S "*/pkgconfig/$module.pc" >>"$work/owners" || return
    done
    cut -d: -f1 "$work/owners" | sort -u | paste -sd,
}

rm -f "$out"/truetick_*.deb "$out"/libtruetick-dev_*.deb
mkdir "$work/debian"
sed "s|@MAINTAINER@|$maintainer|" "$here/control" >"$work/debian/control"
cat >"$work/debian/changelog" <<END
truetick ($version) unstable; urgency=medium

  * See CHANGELOG.md in /usr/share/doc/truetick.

 -- $maintainer  $(date -uR -d "@$SOURCE_DATE_EPOCH")
END

stage truetick install-program
strip --remove-section=.comment --remove-section=.note "$root/usr/bin/truetick"
gzip -9n "$root/usr/share/man/man1/truetick.1"
install "$here/postinst" "$here/prerm" "$here/postrm" "$root/DEBIAN"
dependencies=$(linked_packages)
loaded=$(loaded_package)
pack truetick "$dependencies, $loaded"

stage libtruetick-dev install-libraries
strip --strip-debug --remove-section=.comment --enable-deterministic-archives "$root$libdir"/*.a
dependencies=$(required_packages)
pack libtruetick-dev "$dependencies"
