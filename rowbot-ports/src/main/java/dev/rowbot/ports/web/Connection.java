package dev.rowbot.ports.web;

import java.net.Socket;

/** A connection that the address policy let through, and whether it ends on this computer. */
public record Connection(Socket socket, boolean local) {}
