package dev.rowbot.ports.web;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.List;

/** Name look-ups and connections, apart so that the address that was judged is the one that is dialled. Thread-safe. */
public interface Network {
    /** The addresses of a host name, at least one. */
    List<InetAddress> resolve(String name) throws IOException;

    /** Connects to exactly this address, and gives up after some seconds. */
    Socket dial(InetAddress address, int port) throws IOException;

    /** Whether an address is on a network that this computer is directly attached to, however public it looks. */
    boolean isAttached(InetAddress address) throws IOException;
}
