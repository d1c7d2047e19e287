package lockstep;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The folder in which a port finds its inputs. Nothing of one case is left in it for the next. */
final class CaseFolder {
    final File root;

    CaseFolder(File root) {
        this.root = root;
    }

    void prepare(List<String> folders, List<String> paths, List<byte[]> contents) throws IOException {
        clear(root, folders);
        for (String folder : folders) {
            new File(folder).mkdirs();
        }
        for (int index = 0; index < paths.size(); index++) {
            write(new File(paths.get(index)), contents.get(index));
        }
    }

    /** Every write to this device fails as on a full disk. */
    static void makeUnwritable(String path) throws IOException {
        Files.createSymbolicLink(Path.of(path), Path.of("/dev/full"));
    }

    private static void clear(File folder, List<String> kept) {
        File[] entries = folder.listFiles();
        for (File entry : entries == null ? new File[0] : entries) {
            // A file, a link or an empty folder goes at once, so a link is never followed.
            if (kept.contains(entry.getPath()) && !Files.isSymbolicLink(entry.toPath())) {
                clear(entry, kept);
            } else if (!entry.delete()) {
                clear(entry, kept);
                entry.delete();
            }
        }
    }

    static void write(File file, byte[] bytes) throws IOException {
        try (FileOutputStream stream = new FileOutputStream(file)) {
            stream.write(bytes);
        }
    }

    /** Null if there is no such file. */
    static byte[] read(File file) throws IOException {
        return file.isFile() ? Files.readAllBytes(file.toPath()) : null;
    }
}
