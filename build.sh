#!/bin/sh
# ./build.sh             builds build/frond
# ./build.sh run [ARGS]  builds it and starts it
# ./build.sh check       builds it and runs every test
# ./build.sh make ARGS   configures, then runs make with ARGS
#
# BUILD_DIR names another folder to build in, and CONFIGURE_FLAGS goes to its first configure.
set -eu

root=$(cd "$(dirname "$0")" && pwd)
build=${BUILD_DIR:-$root/build}
action=${1:-build}
[ $# -eq 0 ] || shift

# Each line: what to look for, then the Debian package that has it.
build_needs='command:cc gcc
command:make make
command:autoconf autoconf
command:automake automake
command:pkg-config pkg-config
command:tic ncurses-bin
header:stdio.h libc6-dev
module:ncursesw libncurses-dev
module:caca libcaca-dev
module:gmp libgmp-dev
module:libutf8proc libutf8proc-dev
module:zlib zlib1g-dev
header:gif_lib.h libgif-dev'
cairo_needs='module:cairo libcairo2-dev
module:libpng libpng-dev'
test_needs='module:cmocka libcmocka-dev
module:vterm libvterm-dev
command:xmllint libxml2-utils
command:pngtopnm netpbm
command:rsvg-convert librsvg2-bin
command:pdftoppm poppler-utils
command:bgolly golly
command:zsh zsh
command:fish fish
file:/usr/share/bash-completion/bash_completion bash-completion'

have() {
	case $1 in
	command:*) command -v "${1#*:}" ;;
	module:*) pkg-config --exists "${1#*:}" ;;
	header:*) echo "#include <${1#*:}>" | cc -E - ;;
	file:*) test -e "${1#*:}" ;;
	esac >/dev/null 2>&1
}

install_missing() {
	missing=$(printf '%s\n' "$@" | while read -r need package; do
		have "$need" || printf ' %s' "$package"
	done)
	[ -n "$missing" ] || return 0
	if ! have command:apt-get; then
		echo "frond needs these packages, as Debian names them:$missing" >&2
		exit 1
	fi
	echo "Installing:$missing" >&2
	as_root=
	[ "$(id -u)" -eq 0 ] || as_root=sudo
	$as_root apt-get update -qq >&2
	# shellcheck disable=SC2086
	$as_root env DEBIAN_FRONTEND=noninteractive \
		apt-get install -qq -y --no-install-recommends $missing >&2
}

# autoreconf runs in a tree of links, which keeps its files out of the checkout.
configure() {
	case ${CONFIGURE_FLAGS:-} in
	*--without-cairo*) install_missing "$build_needs" "$@" ;;
	*) install_missing "$build_needs" "$cairo_needs" "$@" ;;
	esac
	mkdir -p "$build/tree"
	for entry in configure.ac Makefile.am README.md build.sh completions docs include presets src tests; do
		[ -L "$build/tree/$entry" ] || ln -s "$root/$entry" "$build/tree/$entry"
	done
	if [ -f "$build/Makefile" ]; then
		# The test libraries may have come since.
		[ $# -eq 0 ] || grep -q '^TEST_LIBS = .*cmocka' "$build/Makefile" && return
	fi
	echo "Configuring in $build" >&2
	# shellcheck disable=SC2086
	(cd "$build" && autoreconf -i tree && tree/configure ${CONFIGURE_FLAGS:-}) \
		>"$build/configure.log" 2>&1 || {
		tail -n 20 "$build/configure.log" >&2
		exit 1
	}
}

run_make() {
	make -C "$build" --no-print-directory -j"$(getconf _NPROCESSORS_ONLN)" "$@"
}

count_results() {
	find "$build/tests" -name '*.trs' -exec cat {} + | grep -cE "^:test-result: ($1)" || true
}

case $action in
build)
	configure
	run_make
	;;
run)
	configure
	run_make -s >&2
	exec "$build/frond" "$@"
	;;
check)
	configure "$test_needs"
	run_make "$@"
	find "$build" -name '*.trs' -exec rm {} +
	status=0
	run_make check "$@" || status=$?
	echo "$(count_results PASS) passed, $(count_results 'FAIL|ERROR|XPASS') failed"
	exit "$status"
	;;
make)
	configure "$test_needs"
	run_make "$@"
	;;
*)
	sed -n '2,7s/^# \{0,1\}//p' "$0" >&2
	exit 2
	;;
esac
