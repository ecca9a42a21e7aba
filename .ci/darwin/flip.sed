# Turns a +Darwin file into one that the compiler on Linux can check.
s/canImport\((Darwin|Combine)\)|os\(macOS\)/true/
/^import Combine$/d
# There is no Objective-C, and so no optional method.
s/@objc(\([^)]*\))?//
s/(urlSession)\?\(/\1(/
s/@convention\((c|block)\)//
# Glibc has these names too, with other types.
s/\bSOCK_STREAM\b/Int32(&.rawValue)/
s/\b(posix_spawn\w+_t)\? \{ nil \}/\1 { \1() }/
s/\b(posix_spawn\w+_t)\?/\1/
