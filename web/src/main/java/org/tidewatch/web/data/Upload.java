package org.tidewatch.web.data;

/**
 * A file that has arrived whole.
 *
 * @param name as its sender knows it
 * @param owner the caller who sent it. Nobody else can name it
 */
record Upload(String id, String name, long bytes, String owner) {
    /** Its name on disk, which keeps the extension and is valid on every system. */
    String fileName() {
        String plain = name.replaceAll("[^A-Za-z0-9._-]|\\.$", "_");
        return "_" + plain.substring(Math.max(0, plain.length() - 100));
    }
}
