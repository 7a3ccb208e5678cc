package org.tidewatch.scorer.image;

import java.awt.Rectangle;
import java.awt.color.ColorSpace;
import java.awt.image.BufferedImage;
import java.awt.image.ColorModel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.Locale;
import java.util.regex.Pattern;
import javax.imageio.ImageIO;
import javax.imageio.ImageReadParam;
import javax.imageio.ImageReader;
import javax.imageio.stream.FileImageInputStream;

/** Reads the middle square of an image at a given size. */
final class Pixels {
    static final int CHANNELS = 3;

    private static final long MAX_BYTES = 50_000_000;
    private static final long MAX_PIXELS = 50_000_000;
    /** A larger image is thinned as it is decoded, to about this many pixels along each of the result's. */
    private static final int SAMPLES = 4;
    /** JPEG's reader only warns of these, and fills the rest with grey. */
    private static final Pattern DAMAGE = Pattern.compile("(?i)truncated|premature|bad huffman");

    private Pixels() {}

    /** The red, green and blue planes, from 0 to 1. What is transparent counts as white. */
    static float[] of(Path file, int side) throws UnreadableImage {
        try (var input = new FileImageInputStream(file.toFile())) {
            if (Files.size(file) > MAX_BYTES) {
                throw new UnreadableImage(file, "is over 50 MB, which is the limit");
            }
            Iterator<ImageReader> readers = ImageIO.getImageReaders(input);
            if (!readers.hasNext()) {
                throw new UnreadableImage(file, "is not a JPEG, PNG, GIF, BMP or TIFF image");
            }
            ImageReader reader = readers.next();
            try {
                reader.setInput(input, true, true);
                return scaled(decode(file, reader, side), side);
            } finally {
                reader.dispose();
            }
        } catch (IOException | RuntimeException e) {
            // The JDK's readers answer some damage with unchecked exceptions.
            throw new UnreadableImage(
                    file, "cannot be decoded: " + (e.getMessage() == null ? "it is damaged" : e.getMessage()));
        }
    }

    private static BufferedImage decode(Path file, ImageReader reader, int side) throws IOException, UnreadableImage {
        int width = reader.getWidth(0);
        int height = reader.getHeight(0);
        if ((long) width * height > MAX_PIXELS) {
            throw new UnreadableImage(
                    file,
                    String.format(Locale.ROOT, "has %,d by %,d pixels, and the limit is 50 million", width, height));
        }
        var warnings = new ArrayList<String>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        int square = Math.min(width, height);
        int step = Math.max(1, square / side / SAMPLES);
        ImageReadParam part = reader.getDefaultReadParam();
        part.setSourceRegion(new Rectangle((width - square) / 2, (height - square) / 2, square, square));
        part.setSourceSubsampling(step, step, 0, 0);
        BufferedImage image = reader.read(0, part);
        for (String warning : warnings) {
            if (DAMAGE.matcher(warning).find()) {
                throw new IOException(warning);
            }
        }
        return image;
    }

    /** Each pixel is the mean of the area that it covers. */
    private static float[] scaled(BufferedImage image, int side) {
        int size = image.getWidth();
        var planes = new float[CHANNELS * side * side];
        double ratio = (double) size / side;
        for (int y = 0; y < side; y++) {
            for (int from = (int) (y * ratio); from < Math.min(size, (y + 1) * ratio); from++) {
                addLine(lineOf(image, from), overlap(from, y, ratio), planes, y, side);
            }
        }
        return planes;
    }

    private static void addLine(int[] line, double share, float[] planes, int y, int side) {
        double ratio = (double) line.length / side;
        for (int x = 0; x < side; x++) {
            for (int from = (int) (x * ratio); from < Math.min(line.length, (x + 1) * ratio); from++) {
                double weight = share * overlap(from, x, ratio);
                double opacity = (line[from] >>> 24) / 255.0;
                for (int channel = 0; channel < CHANNELS; channel++) {
                    double value = ((line[from] >> (16 - 8 * channel)) & 0xFF) / 255.0;
                    planes[(channel * side + y) * side + x] += (float) (weight * (1 + opacity * (value - 1)));
                }
            }
        }
    }

    /** The share of a new pixel's length that an old one covers. */
    private static double overlap(int old, int scaled, double ratio) {
        return (Math.min(old + 1, (scaled + 1) * ratio) - Math.max(old, scaled * ratio)) / ratio;
    }

    private static int[] lineOf(BufferedImage image, int y) {
        int width = image.getWidth();
        int[] line = image.getRGB(0, y, width, 1, null, 0, width);
        ColorModel colours = image.getColorModel();
        // Java takes grey values for linear light, and would brighten them.
        if (colours.getColorSpace().getType() == ColorSpace.TYPE_GRAY) {
            int[] greys = image.getRaster().getSamples(0, y, width, 1, 0, (int[]) null);
            for (int x = 0; x < width; x++) {
                int grey = (int) (255L * greys[x] / ((1L << colours.getComponentSize(0)) - 1));
                line[x] = (line[x] & 0xFF000000) | (grey * 0x010101);
            }
        }
        return line;
    }
}
