package lockstep;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import javax.net.SocketFactory;

/**
 * Connects PostgreSQL's driver straight to the gateway's Unix socket. The sandbox's relay would start two processes for
 * each connection, and add two steps to each statement. Before Java 16, which has no such sockets, the relay is used.
 */
public final class GatewaySockets extends SocketFactory {
    /** The gateway's TCP port, a colon, and the path of its socket. Null for a port with no database. */
    static final String GATEWAY = System.getenv("LOCKSTEP_GATEWAY");

    private static final class GatewaySocket extends Socket {
        private SocketChannel channel;

        @Override
        public void connect(SocketAddress address, int timeout) throws IOException {
            String[] gateway = GATEWAY.split(":", 2);
            InetSocketAddress wanted = (InetSocketAddress) address;
            boolean isLoopback = !wanted.isUnresolved() && wanted.getAddress().isLoopbackAddress();
            channel = isLoopback && gateway[0].equals(String.valueOf(wanted.getPort())) ? open(gateway[1]) : null;
            if (channel == null) {
                super.connect(address, timeout);
            }
        }

        private static SocketChannel open(String path) {
            try {
                Object address = Class.forName("java.net.UnixDomainSocketAddress").getMethod("of", String.class).invoke(null, path);
                return SocketChannel.open((SocketAddress) address);
            } catch (ReflectiveOperationException | IOException unavailable) {
                return null;
            }
        }

        @Override
        public InputStream getInputStream() throws IOException {
            return channel == null ? super.getInputStream() : Channels.newInputStream(channel);
        }

        @Override
        public OutputStream getOutputStream() throws IOException {
            return channel == null ? super.getOutputStream() : Channels.newOutputStream(channel);
        }

        @Override
        public void close() throws IOException {
            if (channel != null) {
                channel.close();
            }
            super.close();
        }
    }

    @Override
    public Socket createSocket() {
        return new GatewaySocket();
    }

    @Override
    public Socket createSocket(String host, int port) throws IOException {
        return new Socket(host, port);
    }

    @Override
    public Socket createSocket(String host, int port, InetAddress local, int localPort) throws IOException {
        return new Socket(host, port, local, localPort);
    }

    @Override
    public Socket createSocket(InetAddress host, int port) throws IOException {
        return new Socket(host, port);
    }

    @Override
    public Socket createSocket(InetAddress host, int port, InetAddress local, int localPort) throws IOException {
        return new Socket(host, port, local, localPort);
    }
}
