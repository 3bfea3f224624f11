AC_INIT([frond], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])
AC_REQUIRE_AUX_FILE([tap-driver.sh])

AC_PROG_CC
AC_PROG_AWK
AM_PROG_AR
AC_PROG_RANLIB
PKG_PROG_PKG_CONFIG

PKG_CHECK_MODULES([CORE], [gmp libutf8proc zlib caca])
PKG_CHECK_MODULES([CURSES], [ncursesw >= 6.1])
AC_SEARCH_LIBS([EGifOpen], [gif], [], [AC_MSG_ERROR([giflib 5 is needed])])
AC_SEARCH_LIBS([cos], [m])

AC_ARG_WITH([cairo], AS_HELP_STRING([--without-cairo], [leave out png, svg and pdf export]))
AS_IF([test "x$with_cairo" != xno], [
	PKG_CHECK_MODULES([CAIRO], [cairo cairo-svg cairo-pdf libpng])
	AC_DEFINE([HAVE_CAIRO], [1], [Define to export png, svg and pdf.])
])
AM_CONDITIONAL([HAVE_CAIRO], [test "x$with_cairo" != xno])

PKG_CHECK_MODULES([TEST], [cmocka vterm], [],
	[AC_MSG_WARN([make check needs cmocka and libvterm])])

AC_ARG_ENABLE([werror], AS_HELP_STRING([--enable-werror], [treat warnings as errors]))
AS_IF([test "x$enable_werror" = xyes], [AC_SUBST([WERROR], [-Werror])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
