package org.tidewatch.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.nimbusds.oauth2.sdk.http.HTTPRequest;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.CertificateFactory;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new certificate for the name {@code localhost} alone. */
record LoopbackCertificate(Path file, Path key) {
    /** From now on it is the only one that this JVM trusts, as if it were in its {@code javax.net.ssl.trustStore}. */
    static LoopbackCertificate trustedIn(Path folder) throws Exception {
        var made = new LoopbackCertificate(folder.resolve("certificate.pem"), folder.resolve("key.pem"));
        assertThat(Program.complaintsOf(
                        "openssl",
                        "openssl",
                        "req",
                        "-x509",
                        "-newkey",
                        "rsa:2048",
                        "-nodes",
                        "-days",
                        "2",
                        "-subj",
                        "/CN=localhost",
                        "-addext",
                        "subjectAltName=DNS:localhost",
                        "-out",
                        made.file.toString(),
                        "-keyout",
                        made.key.toString()))
                .isEmpty();
        var trusted = KeyStore.getInstance(KeyStore.getDefaultType());
        trusted.load(null, null);
        try (var in = Files.newInputStream(made.file)) {
            trusted.setCertificateEntry(
                    "loopback", CertificateFactory.getInstance("X.509").generateCertificate(in));
        }
        var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(trusted);
        var context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        SSLContext.setDefault(context);
        HttpsURLConnection.setDefaultSSLSocketFactory(context.getSocketFactory());
        HTTPRequest.setDefaultSSLSocketFactory(context.getSocketFactory());
        return made;
    }
}
