package et.reload;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLConnection;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.net.URLStreamHandler;

/** Gives the files of a {@link Build} URLs, which is how a class loader hands out resources. */
final class BuildUrls extends URLStreamHandler {
    private final Build build;

    BuildUrls(Build build) {
        this.build = build;
    }

    URL of(String name) {
        try {
            String path = URLEncoder.encode(name, UTF_8).replace("+", "%20").replace("%2F", "/");
            return new URL("et-reload", null, -1, "/" + path, this);
        } catch (MalformedURLException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    protected URLConnection openConnection(URL url) throws IOException {
        byte[] bytes = build.file(URLDecoder.decode(url.getPath().substring(1).replace("+", "%2B"), UTF_8));
        if (bytes == null) {
            throw new FileNotFoundException(url + " is not in " + build.origin);
        }
        return new URLConnection(url) {
            @Override
            public void connect() {}

            @Override
            public long getContentLengthLong() {
                return bytes.length;
            }

            @Override
            public InputStream getInputStream() {
                return new ByteArrayInputStream(bytes);
            }
        };
    }
}
