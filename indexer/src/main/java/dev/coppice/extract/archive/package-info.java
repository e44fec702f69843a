/** Takes the members out of archives and compressed files, in the worker. The parent then reads each as a file. */
@NullMarked
package dev.coppice.extract.archive;

import org.jspecify.annotations.NullMarked;
