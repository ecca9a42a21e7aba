#if HAS_ENGINE
/// The bytes that parsers look for, by name. They are transparent, so that even a debug build, which an app under
/// test usually is, compares with a constant.
@usableFromInline
package enum ASCII {
    @_transparent @usableFromInline package static var tab: UInt8 { 0x09 }
    @_transparent @usableFromInline package static var lineFeed: UInt8 { 0x0A }
    @_transparent @usableFromInline package static var carriageReturn: UInt8 { 0x0D }
    @_transparent @usableFromInline package static var space: UInt8 { 0x20 }
    @_transparent @usableFromInline package static var quote: UInt8 { 0x22 }
    @_transparent @usableFromInline package static var hash: UInt8 { 0x23 }
    @_transparent @usableFromInline package static var percent: UInt8 { 0x25 }
    @_transparent @usableFromInline package static var ampersand: UInt8 { 0x26 }
    @_transparent @usableFromInline package static var apostrophe: UInt8 { 0x27 }
    @_transparent @usableFromInline package static var asterisk: UInt8 { 0x2A }
    @_transparent @usableFromInline package static var plus: UInt8 { 0x2B }
    @_transparent @usableFromInline package static var comma: UInt8 { 0x2C }
    @_transparent @usableFromInline package static var hyphen: UInt8 { 0x2D }
    @_transparent @usableFromInline package static var period: UInt8 { 0x2E }
    @_transparent @usableFromInline package static var slash: UInt8 { 0x2F }
    @_transparent @usableFromInline package static var zero: UInt8 { 0x30 }
    @_transparent @usableFromInline package static var nine: UInt8 { 0x39 }
    @_transparent @usableFromInline package static var colon: UInt8 { 0x3A }
    @_transparent @usableFromInline package static var lessThan: UInt8 { 0x3C }
    @_transparent @usableFromInline package static var equals: UInt8 { 0x3D }
    @_transparent @usableFromInline package static var greaterThan: UInt8 { 0x3E }
    @_transparent @usableFromInline package static var questionMark: UInt8 { 0x3F }
    @_transparent @usableFromInline package static var at: UInt8 { 0x40 }
    @_transparent @usableFromInline package static var upperA: UInt8 { 0x41 }
    @_transparent @usableFromInline package static var upperZ: UInt8 { 0x5A }
    @_transparent @usableFromInline package static var openBracket: UInt8 { 0x5B }
    @_transparent @usableFromInline package static var backslash: UInt8 { 0x5C }
    @_transparent @usableFromInline package static var closeBracket: UInt8 { 0x5D }
    @_transparent @usableFromInline package static var underscore: UInt8 { 0x5F }
    @_transparent @usableFromInline package static var lowerA: UInt8 { 0x61 }
    @_transparent @usableFromInline package static var lowerZ: UInt8 { 0x7A }
    @_transparent @usableFromInline package static var openBrace: UInt8 { 0x7B }
    @_transparent @usableFromInline package static var closeBrace: UInt8 { 0x7D }
    @_transparent @usableFromInline package static var tilde: UInt8 { 0x7E }
    @_transparent @usableFromInline package static var delete: UInt8 { 0x7F }
}
#endif
