/// Marks the delegate of a session that Seedbed has made for itself, which is therefore never intercepted.
protocol OwnSessionDelegate {}
