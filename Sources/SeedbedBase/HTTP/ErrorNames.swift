#if HAS_ENGINE
/// The names that stub files use for `URLError` codes: those of Foundation's `URLError.Code`.
package enum ErrorNames {
    private static let codes: KeyValuePairs<String, Int> = [
        "unknown": -1, "cancelled": -999, "badURL": -1000, "timedOut": -1001, "unsupportedURL": -1002,
        "cannotFindHost": -1003, "cannotConnectToHost": -1004, "networkConnectionLost": -1005,
        "dnsLookupFailed": -1006, "httpTooManyRedirects": -1007, "resourceUnavailable": -1008,
        "notConnectedToInternet": -1009, "redirectToNonExistentLocation": -1010, "badServerResponse": -1011,
        "userCancelledAuthentication": -1012, "userAuthenticationRequired": -1013, "zeroByteResource": -1014,
        "cannotDecodeRawData": -1015, "cannotDecodeContentData": -1016, "cannotParseResponse": -1017,
        "internationalRoamingOff": -1018, "callIsActive": -1019, "dataNotAllowed": -1020,
        "requestBodyStreamExhausted": -1021, "appTransportSecurityRequiresSecureConnection": -1022,
        "fileDoesNotExist": -1100, "fileIsDirectory": -1101, "noPermissionsToReadFile": -1102,
        "dataLengthExceedsMaximum": -1103, "secureConnectionFailed": -1200, "serverCertificateHasBadDate": -1201,
        "serverCertificateUntrusted": -1202, "serverCertificateHasUnknownRoot": -1203,
        "serverCertificateNotYetValid": -1204, "clientCertificateRejected": -1205,
        "clientCertificateRequired": -1206, "cannotLoadFromNetwork": -2000, "cannotCreateFile": -3000,
        "cannotOpenFile": -3001, "cannotCloseFile": -3002, "cannotWriteToFile": -3003, "cannotRemoveFile": -3004,
        "cannotMoveFile": -3005, "downloadDecodingFailedMidStream": -3006,
        "downloadDecodingFailedToComplete": -3007, "backgroundSessionRequiresSharedContainer": -995,
        "backgroundSessionInUseByAnotherProcess": -996, "backgroundSessionWasDisconnected": -997,
    ]

    /// The code for a name, or for a negative number, which is how a code without a name travels.
    package static func code(named name: String) throws -> Int {
        if let code = codes.first(where: { $0.key.equalsIgnoringCase(name) })?.value { return code }
        if let code = Int32(name), code < 0 { return Int(code) }
        let guess = nearest(to: name, among: codes.map(\.key))
        throw SeedbedError.invalid("\(quoted(name)) is not a URLError code; did you mean \"\(guess)\"?")
    }

    package static func name(of code: Int) -> String { codes.first { $0.value == code }?.key ?? String(code) }
}

extension URLError {
    /// The error that a session gives for `url`.
    package init(code: Int, url: URL?, message: String? = nil) {
        var info: [String: Any] = [
            NSLocalizedDescriptionKey: message ?? "The request failed: \(ErrorNames.name(of: code)) (\(code))."
        ]
        info[NSURLErrorFailingURLErrorKey] = url
        // On Linux the codes are an enumeration, which has no room for others.
        let known: Code? = Code(rawValue: code)
        self.init(known ?? .unknown, userInfo: info)
    }
}
#endif
