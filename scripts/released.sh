# Sourced by the scripts that compare this checkout with the last release.

release=2fe1db2

# An archive or a shallow clone has no history.
has_release() {
  git cat-file -e "$release^{commit}" 2>/dev/null
}

# unpack_release FOLDER [PATH...]
unpack_release() {
  into=$1
  shift
  mkdir -p "$into"
  git archive "$release" "$@" | tar -xm -C "$into"
}
