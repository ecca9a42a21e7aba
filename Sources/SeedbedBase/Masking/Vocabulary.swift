#if HAS_ENGINE
/// The words by which a name announces a secret.
enum Vocabulary {
    // These count at the end of a name, however it is divided: `client_secret`, `csrfmiddlewaretoken`.
    private static let passwordEndings = wordSet(
        """
        password passwords passwd passwort passphrase passcode pincode secret secrets secretanswer securityanswer
        securitycode verificationcode otpcode totpcode mfacode smscode recoverycode recoverycodes backupcode backupcodes
        mnemonic seedphrase recoveryphrase socialsecuritynumber
        """)
    private static let credentialEndings = wordSet(
        """
        token credential credentials authorization apikey apikeys accesskey privatekey secretkey authkey appkey awskey
        sessionkey licensekey subscriptionkey signingkey encryptionkey masterkey clientkey consumerkey accountkey
        sharedkey sessionid sessid authcode authorizationcode accesscode devicecode codeverifier assertion samlresponse
        """)

    /// Anywhere in a name, these are a doubtful sign. A program makes a signature, so a real one looks generated.
    private static let fragments = credentialEndings.union(["secret", "signature", "cookie"])

    // These count only as a whole word: `pin` does, `spin` does not.
    private static let passwordWords = wordSet("pin mpin pass pwd pw psk otp totp cvv cvc ssn")
    private static let credentialWords = wordSet("jwt bearer csrf xsrf creds")
    private static let doubtfulWords = wordSet("key keys session sid auth authentication ticket sig hmac")

    /// Before the last word, these make it a page cursor, a count or something else that is public.
    private static let harmlessQualifiers = wordSet(
        """
        page paging pagination next prev previous continuation continue cursor marker scroll sync delta skip resume
        start end after before evaluated per first public publishable sort order group partition range row hash foreign
        object cache surrogate idempotency socket
        """)
    /// Before `pin` or `pass`, these make it a thing that anyone may see.
    private static let thingQualifiers = wordSet("boarding season day map render support")
    /// Before `code`, these make it one that signs in.
    private static let codeQualifiers = wordSet("oauth login reset activation confirmation verify grant exchange user")

    /// At the end of a name, these tell something about a thing, and are not the thing.
    static let descriptors = wordSet(
        """
        id ids type types kind format url uri endpoint link path host domain count length size limit usage used details
        min max ttl lifetime timeout age expires expiry expiration exp at in on date time timestamp created updated
        changed name username user login email label title description placeholder hint message error errors status
        state enabled required supported allowed method methods mode policy rules pattern strength scope scopes version
        algorithm alg provider issuer audience region symbol address color
        """)
    /// At the start of a name, these make it a question, as in `has_password`.
    static let questions = wordSet("is has have show hide use uses allow enable need needs require requires forgot num")
    /// At the end of a name, these add nothing: `password_confirmation` is a password.
    static let fillers = wordSet(
        "value values val data text string str raw plain hex base b v new old current confirm confirmation again repeat"
    )
    static let plurals = wordSet("passwords secrets credentials keys")
    /// In a cookie's name, these say that even a plain value may identify its owner.
    static let identifying = wordSet("id uid user login remember account sess")
    static let tradeWords = wordSet("token from to base quote buy sell input output")
    /// The JSON keys of a name and of its value, where the two stand side by side.
    static let nameKeys = wordSet("name key field type id label parameterkey outputkey")
    static let valueKeys = wordSet("value values val content parametervalue outputvalue")

    /// As a name, or before a segment of a path, these say that whoever knows the value gets in.
    static let linkWords = wordSet("invite invitation join share magic verify confirm activate reset unsubscribe claim")

    /// Whether a name that ends like a secret's is a cursor or a public key, as `page_token` and `nexttoken` are.
    static func isPublic(_ last: String, after qualifier: String) -> Bool {
        ["token", "key", "keys"].contains(last) && harmlessQualifiers.contains(qualifier)
            || last.hasSuffix("token") && harmlessQualifiers.contains(String(last.dropLast("token".count)))
    }

    static func sensitivity(of words: [String], isDescriptor: Bool) -> NamedField.Sensitivity {
        guard let last = words.last else { return .none }
        let name = words.joined()
        let qualifier = words.dropLast().last ?? ""
        func ends(in endings: Set<String>) -> Bool { endings.contains(where: name.hasSuffix) }

        let isQuestion = isDescriptor && !descriptors.contains(last)
        if !isQuestion && ends(in: passwordEndings) { return .password }
        if !isQuestion && passwordWords.contains(last) {
            return thingQualifiers.contains(qualifier) ? .none : .password
        }
        if harmlessQualifiers.contains(qualifier) || isPublic(last, after: qualifier) { return .none }
        if !isQuestion {
            if ends(in: credentialEndings) || credentialWords.contains(last) { return .credential }
            if ends(in: ["tokens", "cookie", "cookies"]) { return .unlessPlain }
        }
        if ["password", "passwd", "passphrase"].contains(where: name.hasBytes) {
            return isDescriptor ? .ifGenerated : .password
        }
        if words.contains(where: { ["token", "secret", "apikey", "otp", "pwd"].contains($0) }) {
            return isDescriptor ? .ifGenerated : .unlessPlain
        }
        if fragments.contains(where: name.hasBytes) { return .ifGenerated }
        if last == "code" && (words.count == 1 || codeQualifiers.contains(qualifier)) { return .ifGenerated }
        // A service knows the calling app by its id, which is then its key.
        let isAppID = last == "appid" || last == "id" && qualifier == "app"
        if name == "access" || name == "refresh" || isAppID { return .ifGenerated }
        let isDoubtful = words.contains { doubtfulWords.contains($0) || credentialWords.contains($0) }
        return isDoubtful && !isDescriptor ? .ifGenerated : .none
    }
}
#endif
