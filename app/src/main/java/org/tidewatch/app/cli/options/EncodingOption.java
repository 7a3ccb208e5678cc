package org.tidewatch.app.cli.options;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The encoding of the text files that a command reads. */
public final class EncodingOption {
    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            converter = Converter.class,
            description = "The encoding of text files that are not UTF-8, such as windows-1252.")
    private @Nullable Charset encoding;

    /** Null if the user named none. */
    public @Nullable Charset charset() {
        return encoding;
    }

    static final class Converter implements ITypeConverter<Charset> {
        @Override
        public Charset convert(String name) {
            try {
                return Charset.forName(name);
            } catch (IllegalArgumentException e) {
                throw new TypeConversionException(
                        "'" + name
                                + "' is no known encoding. Some are windows-1252, windows-1251, MacRoman, Shift_JIS and GB18030.");
            }
        }
    }
}
