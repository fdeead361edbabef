import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode } from 'react';
import { messageOf } from '../bridge/go';
import { Button } from '../ui/Button';
import { Empty } from '../ui/Empty';

/** Keeps a view that fails to render from taking presence and Stop down with it. */
export class Boundary extends Component<{ children: ReactNode }, { error?: string }> {
  state: { error?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error: messageOf(error) };
  }

  render() {
    if (this.state.error === undefined) return this.props.children;
    return (
      <Empty icon={TriangleAlert} title="This could not be shown">
        <p>{this.state.error}</p>
        <Button onClick={() => this.setState({ error: undefined })}>Try again</Button>
      </Empty>
    );
  }
}
