package org.tidewatch.sink.delivery;

import jakarta.mail.AuthenticationFailedException;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.SendFailedException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.util.Arrays;
import java.util.Properties;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.tidewatch.core.delivery.Address.Email;
import org.tidewatch.core.delivery.Notice;
import org.tidewatch.core.http.NetworkErrors;
import org.tidewatch.sink.delivery.Attempt.Result;

/** Sends plain text over SMTP. Where encryption is asked for it is required, and the server's name is checked. */
final class Mail implements Channel {
    private final Email address;
    private final Forms forms;
    private final Session session;

    Mail(Email address, Forms forms) {
        this.address = address;
        this.forms = forms;
        var settings = new Properties();
        settings.put("mail.smtp.host", address.server());
        settings.put("mail.smtp.port", address.port());
        settings.put("mail.smtp.ssl.enable", address.security() == Email.Security.TLS);
        settings.put("mail.smtp.starttls.enable", address.security() == Email.Security.STARTTLS);
        settings.put("mail.smtp.starttls.required", address.security() == Email.Security.STARTTLS);
        settings.put("mail.smtp.ssl.checkserveridentity", true);
        settings.put("mail.smtp.connectiontimeout", (int) TIMEOUT.toMillis());
        settings.put("mail.smtp.timeout", (int) TIMEOUT.toMillis());
        // One colleague who has left must not cut off the rest.
        settings.put("mail.smtp.sendpartial", true);
        // Once the server has taken the message, a slow goodbye is no reason to send it again.
        settings.put("mail.smtp.quitwait", false);
        session = Session.getInstance(settings);
    }

    @Override
    public Attempt send(Notice notice) {
        try {
            Email.Login login = address.login();
            if (login == null) {
                Transport.send(messageOf(notice));
            } else {
                Transport.send(messageOf(notice), login.user(), login.password().value());
            }
            return Attempt.DELIVERED;
        } catch (AuthenticationFailedException e) {
            return new Attempt(Result.UNAVAILABLE, address.server() + " refused the user or the password");
        } catch (SendFailedException e) {
            return refusal(e);
        } catch (MessagingException e) {
            boolean network = ExceptionUtils.indexOfType(e, IOException.class) >= 0;
            return new Attempt(
                    Result.UNAVAILABLE, address.server() + ": " + (network ? NetworkErrors.of(e) : replyIn(e)));
        }
    }

    private MimeMessage messageOf(Notice notice) throws MessagingException {
        var message = new MimeMessage(session) {
            /** The same at each attempt, so that a mailbox can drop a repeat. */
            @Override
            protected void updateMessageID() throws MessagingException {
                setHeader(
                        "Message-ID", "<" + notice.id() + "@" + StringUtils.substringAfter(address.from(), '@') + ">");
            }
        };
        message.setFrom(address.from());
        message.setRecipients(Message.RecipientType.TO, String.join(",", address.to()));
        message.setSubject(notice.title(), "UTF-8");
        message.setHeader("Auto-Submitted", "auto-generated");
        message.setText(forms.mail(notice), "UTF-8");
        return message;
    }

    private Attempt refusal(SendFailedException failure) {
        if (ArrayUtils.isEmpty(failure.getInvalidAddresses())
                || ArrayUtils.isNotEmpty(failure.getValidUnsentAddresses())) {
            String reply = replyIn(failure);
            // Each further attempt repeats the message to the mailboxes that have it, so those attempts are few.
            return new Attempt(
                    reply.startsWith("5") || ArrayUtils.isNotEmpty(failure.getValidSentAddresses())
                            ? Result.REFUSED
                            : Result.UNAVAILABLE,
                    address.server() + ": " + reply);
        }
        return new Attempt(
                ArrayUtils.isEmpty(failure.getValidSentAddresses()) ? Result.REFUSED : Result.PARTLY_DELIVERED,
                address.server() + " refused " + Arrays.toString(failure.getInvalidAddresses()) + ": "
                        + replyIn(failure));
    }

    private static String replyIn(MessagingException failure) {
        return StringUtils.abbreviate(
                StringUtils.normalizeSpace(
                        String.valueOf(ExceptionUtils.getRootCause(failure).getMessage())),
                200);
    }
}
