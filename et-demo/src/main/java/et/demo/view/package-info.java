/** On the client, the same move event only redraws. */
@NullMarked
package et.demo.view;

import org.jspecify.annotations.NullMarked;
