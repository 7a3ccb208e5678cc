package org.tidewatch.ingest.archive;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveInputStream;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.input.CloseShieldInputStream;
import org.tidewatch.core.SettingFault;
import org.tidewatch.core.TidewatchException;
import org.tidewatch.ingest.Item;
import org.tidewatch.ingest.archive.content.Compression;
import org.tidewatch.ingest.archive.content.Content;
import org.tidewatch.ingest.archive.content.DecodedText;
import org.tidewatch.ingest.archive.content.Lines;
import org.tidewatch.ingest.archive.content.Neighbours;
import org.tidewatch.ingest.archive.content.ZipMembers;
import org.tidewatch.ingest.archive.json.JsonPosts;
import org.tidewatch.ingest.archive.json.JsonSyntax;
import org.tidewatch.ingest.archive.parquet.ParquetPosts;
import org.tidewatch.ingest.archive.tools.AccountExports;
import org.tidewatch.ingest.archive.workbook.WorkbookPosts;
import org.tidewatch.ingest.record.RecordedCoverage;
import org.tidewatch.ingest.record.RecordingReader;

/** Unpacks one file, layer by layer, and hands what it finds to the reader of its format. */
final class Unpacker {
    private static final String OLD_EXCEL = "\u00D0\u00CF\u0011\u00E0";

    private final ReadOptions options;
    private final Consumer<Item> items;
    private final Findings findings;
    private final List<RecordedCoverage> recorded = new ArrayList<>();
    private boolean unrecorded;

    Unpacker(ReadOptions options, Consumer<Item> items, Findings findings) {
        this.options = options;
        this.items = items;
        this.findings = findings;
    }

    Optional<RecordedCoverage> read(Content file) {
        unpack(file, file.neighbours());
        if (recorded.isEmpty()) {
            return Optional.empty();
        }
        if (unrecorded) {
            throw new TidewatchException(file.name() + ": holds both recordings and other files; unpack it first");
        }
        String source = recorded.get(0).source();
        recorded.forEach(each -> each.requireSource(source));
        return Optional.of(new RecordedCoverage(
                source,
                recorded.stream().flatMap(each -> each.spans().stream()).toList(),
                recorded.stream().mapToLong(RecordedCoverage::concealed).sum()));
    }

    private void unpack(Content content, Neighbours neighbours) {
        findings.kept().forget();
        try (content) {
            byte[] head = content.peek(Content.HEAD_SIZE);
            String start = new String(head, ISO_8859_1);
            Optional<Compression> compression = Compression.of(head);
            if (compression.isPresent()) {
                unpack(content.decompressed(compression.get()), neighbours);
            } else if (ZipArchiveInputStream.matches(head, head.length)) {
                unzip(content);
            } else if (TarArchiveInputStream.matches(head, head.length)) {
                untar(content);
            } else if (start.startsWith("PAR1")) {
                unrecorded = true;
                ParquetPosts.read(content, options, items, findings);
            } else if (start.startsWith(OLD_EXCEL)) {
                throw notXlsx(content, "an old or password-protected Excel file");
            } else {
                readText(content, neighbours);
            }
        } catch (IOException e) {
            items.accept(Content.damage(content.name(), 1, e));
        }
    }

    private void unzip(Content content) throws IOException {
        Path file = content.asFile();
        try (ZipFile zip = ZipFile.builder().setPath(file).get()) {
            if (zip.getEntry("xl/workbook.xml") != null) {
                unrecorded = true;
                new WorkbookPosts(content, options, items, findings).read(file, zip);
                return;
            }
            if (zip.getEntry("mimetype") != null && zip.getEntry("content.xml") != null) {
                throw notXlsx(content, "an OpenDocument file");
            }
            List<ZipArchiveEntry> members = Collections.list(zip.getEntries()).stream()
                    .filter(entry -> !entry.isDirectory() && isWanted(entry.getName()))
                    .sorted(Comparator.comparing(ZipArchiveEntry::getName))
                    .toList();
            for (ZipArchiveEntry member : AccountExports.withoutExtras(members, ZipArchiveEntry::getName)) {
                unpack(open(content, zip, member), name -> {
                    ZipArchiveEntry beside = zip.getEntry(FilenameUtils.getFullPath(member.getName()) + name);
                    return beside == null ? null : open(content, zip, beside);
                });
            }
            reportIfEmpty(content, members.size());
        }
    }

    private static Content open(Content content, ZipFile zip, ZipArchiveEntry member) throws IOException {
        String name = content.nameOf(member.getName());
        if (!zip.canReadEntryData(member)) {
            throw new TidewatchException(name + ": is encrypted, or packed in a rare way; unpack it first");
        }
        return content.inner(name, "zip", ZipMembers.open(zip, member, content.unpackLimit()));
    }

    private void untar(Content content) throws IOException {
        var tar = new TarArchiveInputStream(content.bytes());
        int members = 0;
        for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
            if (entry.isFile() && !entry.isSymbolicLink() && !entry.isLink() && isWanted(entry.getName())) {
                members++;
                InputStream member = CloseShieldInputStream.wrap(tar);
                unpack(content.inner(content.nameOf(entry.getName()), "tar", member), Neighbours.NONE);
            }
        }
        // A compression's checksum comes after the end of the tar file.
        content.bytes().transferTo(OutputStream.nullOutputStream());
        reportIfEmpty(content, members);
    }

    private void readText(Content content, Neighbours neighbours) {
        var text = new DecodedText(content, options.encoding());
        String start = text.head();
        if (RecordingReader.recognises(start.lines().findFirst().orElse(""))) {
            readRecording(content);
            return;
        }
        unrecorded = true;
        Optional<JsonSyntax> syntax = JsonSyntax.of(start);
        if (syntax.isPresent()) {
            new JsonPosts(content, neighbours, syntax.get(), options, items, findings).read(text);
            return;
        }
        var lines = new Lines(text);
        if (lines.get(1) == null) {
            items.accept(lines.damage().orElse(new Item.Reject(content.name(), 1, "the file is empty", true)));
            return;
        }
        Table table = TablePosts.tableIn(lines, options, findings);
        var posts = new TablePosts(content.name(), table.spelledHeader(), options, items, findings);
        findings.layout(content.layout(content.name(), posts.format(table.format()), posts.columns()));
        table.read(posts::isWholeRow, posts::add, items::accept);
        posts.finish();
    }

    private void readRecording(Content content) {
        if (!options.columns().getOrDefault(Field.SPLIT, "split").equals("split")) {
            throw new SettingFault(
                    Field.SPLIT.setting(),
                    "%s: the only column of a recording that %s can name is 'split', which holds its source's groups"
                            .formatted(content.name(), Field.SPLIT.setting()));
        }
        var lines = new Lines(new DecodedText(content, UTF_8));
        String header = lines.get(1);
        if (header == null) {
            lines.damage().ifPresent(items);
            return;
        }
        var recording = new RecordingReader(content.name(), header, items);
        findings.layout(content.layout(content.name(), "Tidewatch recording", Map.of()));
        lines.forEach(recording::read, items);
        RecordedCoverage coverage = recording.coverage(lines.damage().isEmpty());
        findings.recording(coverage.source());
        recorded.add(coverage);
    }

    private void reportIfEmpty(Content content, int members) {
        if (members == 0) {
            items.accept(new Item.Reject(content.name(), 1, "it holds no file to read", true));
        }
    }

    private static boolean isWanted(String member) {
        return Arrays.stream(member.split("[/\\\\]")).noneMatch(Folders::isClutter);
    }

    private static TidewatchException notXlsx(Content content, String kind) {
        return new TidewatchException(content.name() + ": this is " + kind + "; save it as plain xlsx or as CSV");
    }
}
